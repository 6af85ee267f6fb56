/** The keyboard's shortcuts. */

import { stepHistory } from '../edit/changes.js';
import { editingAction, listenForClipboard } from '../edit/shortcuts.js';
import {
  loops,
  loopSpan,
  scrub,
  setLoop,
  stepBeats,
  stepFrames,
  time,
  togglePlay,
} from '../state/clock.js';
import { dialog, toggleFullScreen } from '../state/layout.js';
import { byLevel } from '../state/levels.js';
import { linkTo, setOptions } from '../state/route.js';
import { entry, isEditing, packId, settings, openPack } from '../state/session.js';

export const SHORTCUTS: readonly [keys: string[], does: string][] = [
  [['Space'], 'Play or pause'],
  [['←', '→'], 'Step a frame, or ten with Shift'],
  [['[', ']'], 'Go to the beat before, or the next'],
  [['Home', 'End'], 'Go to the start, or the end'],
  [['J', 'K'], 'Open the next moment, or the one before'],
  [['L'], 'Loop'],
  [['I', 'O'], 'Loop from here, or up to here'],
  [['Z'], 'Zoom the timeline in, or out with Shift'],
  [['M'], 'Mute'],
  [['F'], 'Full screen'],
  [['Ctrl or ⌘', 'Z'], 'Undo, or redo with Shift'],
  [['E'], 'Edit'],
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
  i: () => setLoop([time.value, loopSpan.value?.[1] ?? Infinity]),
  o: () => setLoop([loopSpan.value?.[0] ?? 0, time.value]),
  m: () => setOptions({ sound: settings.value.muted ? undefined : 'off' }),
  '?': () => (dialog.value = 'keys'),
};

export function listenForKeys(): void {
  listenForClipboard();
  addEventListener('keydown', (event) => {
    const action =
      !event.defaultPrevented && !document.querySelector('dialog[open]') && actionOf(event);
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
  const hasControl = event.ctrlKey || event.metaKey;
  if (hasControl && (key === 'z' || key === 'y')) {
    // Typing that has yet to be saved has the browser's own undo.
    const isTyping = isIn(
      ':is(textarea, input:is([type=text], [type=number], [type=search])):not([data-saved])',
    );
    return isTyping
      ? undefined
      : () => stepHistory(event.shiftKey || key === 'y' ? 'redo' : 'undo');
  }
  const belongsToControl =
    isIn('select, textarea, input:not([type=radio], [type=checkbox], [type=range])') ||
    (key === ' ' && isIn('button:not([role=tab]), summary, [type=checkbox]')) ||
    (/^(arrow|home|end)/.test(key) && isIn('[type=radio], [type=range]'));
  if (belongsToControl || !entry.value) return undefined;
  const editing = isEditing.value ? editingAction(event) : undefined;
  if (editing || hasControl || event.altKey) return editing;

  const shortcut = CSS.escape(`${event.shiftKey ? 'Shift+' : ''}${key.toUpperCase()}`);
  const button = document.querySelector<HTMLElement>(`[aria-keyshortcuts="${shortcut}"]`);
  return button ? () => button.click() : ACTIONS[key];
}

function openNeighbour(step: number): void {
  const all = byLevel(openPack.value?.entries ?? []).flatMap(({ entries }) => entries);
  const next = all.at((all.findIndex((other) => other === entry.value) + step) % all.length);
  location.hash = linkTo(packId.value, next?.name);
}
