/** The keyboard's shortcuts. */

import { loops, scrub, stepBeats, stepFrames, togglePlay } from '../state/clock.js';
import { stepHistory } from '../state/editing.js';
import { dialog, toggleFullScreen } from '../state/layout.js';
import { byLevel } from '../state/levels.js';
import { linkTo, setOptions } from '../state/route.js';
import { entry, packId, settings, openPack } from '../state/session.js';

export const SHORTCUTS: readonly [keys: string[], does: string][] = [
  [['Space'], 'Play or pause'],
  [['←', '→'], 'Step a frame, or ten with Shift'],
  [['[', ']'], 'Go to the beat before, or the next'],
  [['Home', 'End'], 'Go to the start, or the end'],
  [['J', 'K'], 'Open the next moment, or the one before'],
  [['L'], 'Loop'],
  [['M'], 'Mute'],
  [['F'], 'Full screen'],
  [['Ctrl or ⌘', 'Z'], 'Undo, or redo with Shift'],
  [['?'], 'Show these keys'],
];

const ACTIONS: Record<string, (event: KeyboardEvent) => unknown> = {
  ' ': togglePlay,
  arrowleft: ({ shiftKey }) => stepFrames(shiftKey ? -10 : -1),
  arrowright: ({ shiftKey }) => stepFrames(shiftKey ? 10 : 1),
  '[': () => stepBeats(-1),
  ']': () => stepBeats(1),
  home: () => scrub(0),
  end: () => scrub(Infinity),
  f: toggleFullScreen,
  j: () => openNeighbour(1),
  k: () => openNeighbour(-1),
  l: () => (loops.value = !loops.value),
  m: () => setOptions({ sound: settings.value.muted ? undefined : 'off' }),
  '?': () => (dialog.value = 'keys'),
};

export function listenForKeys(): void {
  addEventListener('keydown', (event) => {
    const action = !event.defaultPrevented && !dialog.value && entry.value && actionOf(event);
    if (!action) return;
    event.preventDefault();
    action(event);
  });
  // A control that was clicked would keep the focus, and with it Space and the arrow keys.
  addEventListener('click', ({ detail, target }) => {
    const control =
      target instanceof Element &&
      target.closest<HTMLElement>('.bench :is(.button, .chip, .segments input)');
    if (control && detail > 0) control.blur();
  });
}

function actionOf(event: KeyboardEvent): ((event: KeyboardEvent) => unknown) | undefined {
  const key = event.key.toLowerCase();
  const isIn = (selector: string): boolean =>
    event.target instanceof Element && event.target.matches(selector);
  if (event.ctrlKey || event.metaKey) {
    // Typing that has yet to be saved has the browser's own undo.
    const isTyping = isIn('input:is([type=text], [type=number], [type=search]):not([data-saved])');
    return key === 'z' && !isTyping
      ? () => stepHistory(event.shiftKey ? 'redo' : 'undo')
      : undefined;
  }
  const belongsToControl =
    isIn('select, input:not([type=radio], [type=checkbox])') ||
    (key === ' ' && isIn('button:not([role=tab]), summary, [type=checkbox]')) ||
    (key.startsWith('arrow') && (event.altKey || isIn('[type=radio]')));
  return belongsToControl ? undefined : ACTIONS[key];
}

function openNeighbour(step: number): void {
  const all = byLevel(openPack.value?.entries ?? []).flatMap(({ entries }) => entries);
  const next = all.at((all.findIndex((other) => other === entry.value) + step) % all.length);
  location.hash = linkTo(packId.value, next?.name);
}
