/** What the page tells a stage: the player's long presses, and the system's preferences. */

import type { Input, SettingsChange } from '../wire.js';

const PREFERENCES = {
  reduced_motion: '(prefers-reduced-motion: reduce)',
  high_contrast: '(prefers-contrast: more), (forced-colors: active)',
};
/** A pointer that moves this many CSS pixels is dragging, and not holding. */
const DRAG = 24;

/** Tells each preference now, and whenever it changes. */
export function followPreferences(
  tell: (change: SettingsChange) => void,
  signal: AbortSignal,
): void {
  for (const [setting, query] of Object.entries(PREFERENCES)) {
    const list = matchMedia(query);
    const changed = (): void => tell({ [setting]: list.matches });
    list.addEventListener('change', changed, { signal });
    changed();
  }
}

/** Watches presses on their way to the game, and stops none. */
export function followPresses(
  host: HTMLElement,
  give: (input: Input) => void,
  signal: AbortSignal,
): void {
  const options = { capture: true, passive: true, signal };
  let held: PointerEvent | KeyboardEvent | undefined;
  const press = (event: PointerEvent | KeyboardEvent): void => {
    held = event;
    give({ do: 'press' });
  };
  const release = (): void => {
    if (held) give({ do: 'release' });
    held = undefined;
  };
  const drag = ({ clientX, clientY, isPrimary }: PointerEvent): void => {
    if (!isPrimary || !(held instanceof PointerEvent)) return;
    if (Math.hypot(clientX - held.clientX, clientY - held.clientY) > DRAG) release();
  };

  // The body may be shorter than the window that its stage covers.
  const area = host === document.body ? document.documentElement : host;
  area.addEventListener(
    'pointerdown',
    (event) => event.isPrimary && event.button === 0 && press(event),
    options,
  );
  addEventListener('pointermove', drag, options);
  addEventListener('pointerup', release, options);
  addEventListener('pointercancel', release, options);
  addEventListener(
    'keydown',
    (event) => event.key === 'Escape' && !event.repeat && press(event),
    options,
  );
  addEventListener('keyup', (event) => event.key === 'Escape' && release(), options);
  addEventListener('blur', release, { signal });
}
