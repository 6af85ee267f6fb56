/** The keys that work anywhere on the page while editing. Those of a button are on the button. */

import type { Raw } from '../data/wire.js';
import { isEditing } from '../state/session.js';
import { source } from './context.js';
import { deleteSelection } from './cues.js';
import {
  closePart,
  copiedLayers,
  groupLayers,
  pasteLayers,
  stepLayers,
  toggleHidden,
} from './layers.js';
import { askRename, duplicateSelection } from './menus.js';
import { select, selectedLayers, selection, selectLayers } from './selection.js';

const CLIPBOARD_TYPE = 'application/x-fanfare-layers';

export const EDITING_SHORTCUTS: readonly [keys: string[], does: string][] = [
  [['A', 'T'], 'Add a layer or an effect, or a text'],
  [['B', 'S'], 'Add a beat, or a sound or other cue'],
  [['N', 'R'], 'Animate the selection, or record'],
  [['X'], 'All that can be done to the selection'],
  [['←', '↑', '→', '↓'], 'Move it on the stage, or a bar in time'],
  [['+', '-', ',', '.'], 'Scale it, or turn it'],
  [['Enter'], 'Type its words, or open its part'],
  [['Alt', '←', '→'], 'Stretch a bar, or nest a layer'],
  [['[', ']'], 'Hang a bar on the beat before, or the next'],
  [['Esc'], 'Cancel a drag, select nothing, or close the part'],
];

const ACTIONS: Record<string, () => unknown> = {
  delete: deleteSelection,
  backspace: deleteSelection,
  escape: () => (selection.peek().length > 0 ? select([]) : closePart()),
  f2: () =>
    askRename(
      document.querySelector('.layer[aria-selected=true], [data-chosen=true]') ?? document.body,
    ),
  h: () => toggleHidden(),
  'control a': () => selectLayers(source.peek()?.layers.map(({ id }) => id) ?? []),
  'control d': duplicateSelection,
  'control g': groupLayers,
  'alt arrowup': () => stepLayers('back'),
  'alt arrowdown': () => stepLayers('forward'),
  'alt arrowright': () => stepLayers('in'),
  'alt arrowleft': () => stepLayers('out'),
};

export function editingAction(event: KeyboardEvent): (() => unknown) | undefined {
  const held = event.ctrlKey || event.metaKey ? 'control ' : event.altKey ? 'alt ' : '';
  const key = held + event.key.toLowerCase();
  // In the inspector, Delete is too easily meant for a value.
  const isInForm = event.target instanceof Element && event.target.closest('.inspector');
  return isInForm && ACTIONS[key] === deleteSelection ? undefined : ACTIONS[key];
}

/** Layers go through the clipboard, from one moment or pack to another. */
export function listenForClipboard(): void {
  const follow = (event: ClipboardEvent): void => {
    if (!isEditing.peek() || document.activeElement?.matches('input, textarea')) return;
    if (event.type === 'paste') {
      const text = event.clipboardData?.getData(CLIPBOARD_TYPE);
      if (text) void pasteLayers(JSON.parse(text) as Raw[]);
    } else if (selectedLayers.peek().length > 0 && getSelection()?.isCollapsed !== false) {
      event.preventDefault();
      event.clipboardData?.setData(CLIPBOARD_TYPE, JSON.stringify(copiedLayers()));
      if (event.type === 'cut') deleteSelection();
    }
  };
  for (const type of ['copy', 'cut', 'paste'] as const) document.addEventListener(type, follow);
}
