/** The lists from which layers, motion and cues are added, and what can be done to a selection. */

import {
  ArrowDown,
  ArrowUp,
  Component,
  Copy,
  EyeOff,
  Group,
  Image,
  IndentDecrease,
  IndentIncrease,
  Pencil,
  Spline,
  Trash2,
  Wand,
} from 'lucide';

import { grammar, keysOf, names } from '../data/declarations.js';
import type { KeyInfo, LayerEntry, Op, PartEntry, Raw } from '../data/wire.js';
import { title } from '../format.js';
import { pause, playFor } from '../state/clock.js';
import { entry } from '../state/session.js';
import { lookOf } from '../timeline/kinds.js';
import { type Choice, pick } from '../ui/picker.js';
import type { Beside } from '../ui/popup.js';
import { askName } from '../ui/prompt.js';
import { audition } from './audition.js';
import { innerBars } from './bars.js';
import { save } from './changes.js';
import { editedFile, playhead, setting, source, startingNow } from './context.js';
import { addBeat, addCue, deleteSelection, duplicateCue, nextBeatName } from './cues.js';
import { type Amount, shifted } from './expression.js';
import * as layers from './layers.js';
import { goalAt, withTerm } from './motion.js';
import {
  layerSlot,
  ownerOf,
  sectionOf,
  select,
  selectedLayers,
  selectingLater,
  selection,
} from './selection.js';
import {
  asTable,
  asText,
  isSame,
  keyOf,
  type Slot,
  type Table,
  updated,
  type Value,
} from './slots.js';
import { blankTable, freeName, MOTIONS, namesOf, NEW_CUES, NEW_LAYERS } from './starters.js';

/** What is dragged onto the stage: JSON with a `layer` or a `sound`. */
export const DRAGGED_TYPE = 'application/x-fanfare-layer';
/** Something new plays for this long, to show itself. */
const SHOWN_MS = 400;

export async function addAndShow(layer: Table): Promise<void> {
  pause();
  if (!(await layers.addLayer(layer))) return;
  layers.focusStage();
  if ('text' in layer) layers.openSelection();
  if (['use', 'play', 'particles', 'stream'].some((kind) => kind in layer)) playFor(SHOWN_MS);
}

export function layerChoice(label: string, layer: Table, more: Partial<Choice> = {}): Choice {
  return {
    label,
    ...more,
    choose: () => addAndShow(layer),
    onDragStart: (event) => event.dataTransfer?.setData(DRAGGED_TYPE, JSON.stringify({ layer })),
  };
}

export function pickLayer(beside: Beside): void {
  pick('Add a layer', beside, () => {
    const { kinds = {}, sections = {} } = grammar.value ?? {};
    const own = entry.value?.moment;
    const ofKind = (kind: string, label: string, layer: Table, group = 'Layers'): Choice =>
      layerChoice(label, layer, {
        group,
        icon: lookOf(kind).icon,
        about: sections[kinds[kind] ?? '']?.about,
      });
    const drawn = Object.keys({ ...NEW_LAYERS, ...kinds }).filter(
      (kind) => kind in kinds && !keysOf(kinds[kind]).some(namesSomething(kind)),
    );
    const parts = (names.value?.parts ?? [])
      .filter(({ name }) => `parts/${name}.toml` !== editedFile.value)
      .filter(({ name, group }) => group || !name.includes('/'))
      .sort((one, other) => one.group.localeCompare(other.group));
    return [
      ...drawn.map((kind) =>
        ofKind(
          kind,
          title(kind),
          NEW_LAYERS[kind] ?? (kind === 'group' ? { id: kind } : blankTable(kinds[kind] ?? '')),
        ),
      ),
      ...(own?.actions ?? []).map((button) => ofKind('button', `Button: ${button}`, { button })),
      ...parts.map((part) =>
        layerChoice(part.name, useOf(part), {
          group: part.group ? `Effects · ${part.group}` : 'Parts',
          icon: part.group ? Wand : Component,
          about: part.about,
        }),
      ),
      ...namesOf('image').map((image) =>
        layerChoice(image, { image }, { group: 'Images', icon: Image }),
      ),
      ...namesOf('moment')
        .filter((name) => name !== own?.name && !name.startsWith('parts/'))
        .map((play) => ofKind('play', play, { play }, 'Moments')),
    ];
  });
}

/** A kind such as `image` is offered once for each thing that it could name. */
function namesSomething(kind: string): (key: KeyInfo) => boolean {
  return ({ name, shape }) =>
    name === kind && shape.is === 'name' && shape.of !== 'color' && shape.of !== 'path';
}

function useOf({ name, params }: PartEntry): Table {
  const samples: Record<string, Raw> = {
    int: 3,
    number: 3,
    time: '300ms',
    bool: false,
    color: 'accent',
  };
  const given = params
    .filter(({ required }) => required)
    .map((param) => [
      param.name,
      param.choices[0] ??
        samples[param.type] ??
        (param.type === 'image'
          ? (namesOf('image')[0] ?? '')
          : param.type === 'text'
            ? title(param.name)
            : []),
    ]);
  return given.length > 0 ? { use: name, with: Object.fromEntries(given) as Table } : { use: name };
}

export function pickCue(beside: Beside): void {
  pick('Add a cue', beside, () => [
    ...namesOf('sound').map((play) => ({
      group: 'Sounds',
      label: play,
      icon: lookOf('sound').icon,
      sample: () => audition(play),
      choose: () => addCue('sound', { play }),
    })),
    ...namesOf('haptic').map((play) => ({
      group: 'Haptics',
      label: `${play} haptic`,
      icon: lookOf('haptic').icon,
      choose: () => addCue('haptic', { play }),
    })),
    ...NEW_CUES.map(({ group, label, list, table }) => ({
      group,
      label,
      icon: lookOf(list).icon,
      choose: () => addCue(list, table),
    })),
  ]);
}

export function askBeat(beside: Beside, at = playhead()): void {
  askName(beside, {
    label: 'Name of the beat',
    suggestion: nextBeatName(),
    about: 'The result is spoken at `reveal`, and the moment is over at `settle`.',
    taken: Object.keys(asTable(source.peek()?.value.beats)),
    answer: (name) => addBeat(name, at),
  });
}

export function moves({ shape }: KeyInfo): boolean {
  return shape.is === 'moving' || shape.is === 'moving_color';
}

/** The size of a change that shows: a share for factors, and otherwise units or degrees. */
function reachOf({ name, default: usual }: KeyInfo): number {
  if (name === 'rotate' || name === 'flip') return 45;
  return usual === 1 || /^(trim|dissolve|slide|flash|amount)/.test(name) ? 0.5 : 100;
}

/** A value with a tween that starts at the playhead, and goes somewhere that can be seen. */
export function withTween(value: Value, key: KeyInfo, start = startingNow()): Value {
  if (key.shape.is === 'moving_color') {
    const from = value ?? key.default ?? 'white';
    return withTerm(from, {
      to: goalAt(from, '', playhead(), true) === 'white' ? 'accent' : 'white',
      ...start,
    });
  }
  const old = goalAt(value, key.default ?? 0, playhead()) as Amount;
  const isShare = /^(opacity|trim)/.test(key.name);
  const to = isShare ? Number(old !== 1) : shifted(old, reachOf(key), false);
  return withTerm(value, { to, ...start });
}

/** Plays what starts at the playhead to its end, where the layer can be seen and its goal dragged. */
function showNewMotion(slotName: string): void {
  const [layer] = selectedLayers.peek();
  const bars = layer ? innerBars(layerSlot(layer), sectionOf(layer), setting.peek()) : [];
  const bar = bars.findLast(
    ({ slot, start }) => slot.name.startsWith(slotName) && start === playhead(),
  );
  if (bar && bar.end < Infinity) playFor(bar.end - bar.start);
}

/** The ways in which one value can move. */
export function pickTerm(beside: Beside, slot: Slot, key: KeyInfo): void {
  const add = async (update: (old: Value) => Value): Promise<void> => {
    if (await save(`Animate ${slot.name}`, () => updated(slot, update))) showNewMotion(slot.name);
  };
  const { waves = [], sections = {} } = grammar.peek() ?? {};
  const start = startingNow();
  const waveChoices = waves
    .filter((wave) => keysOf(wave).some(({ name }) => name === 'at'))
    .map((wave): Choice => {
      const name = keysOf(wave)[0]?.name ?? '';
      return {
        label: title(name),
        about: sections[wave]?.about,
        choose: () => add((old) => withTerm(old, { [name]: reachOf(key) / 5, ...start })),
      };
    });
  pick(`Animate ${slot.name}`, beside, () => [
    {
      label: 'Tween',
      about: 'Goes to another value, from the playhead.',
      choose: () => add((old) => withTween(old, key, start)),
    },
    ...(key.shape.is === 'moving' ? waveChoices : []),
  ]);
}

export function pickMotion(beside: Beside): void {
  const all = selectedLayers.peek();
  const keys = keysOf(all[0] && sectionOf(all[0])).filter(({ name }) =>
    all.every((layer) => keysOf(sectionOf(layer)).some((other) => other.name === name)),
  );
  const start = startingNow();
  const apply = async (
    label: string,
    key: string,
    update: (old: Value) => Value,
  ): Promise<void> => {
    const slots = all.map((layer) => keyOf(layerSlot(layer), key));
    if (!(await save(label, () => slots.flatMap((slot) => updated(slot, update))))) return;
    select(selection.peek(), key);
    if (key !== 'leave') showNewMotion(key);
  };
  const presets = MOTIONS.flatMap(({ group, label, key, table }): Choice[] => {
    const declared = keys.find(({ name }) => name === key);
    if (!declared) return [];
    const update = (old: Value): Value => {
      if (moves(declared)) return withTerm(old, { ...table, ...start });
      return isSame(table, {}) ? (start.at ?? '0ms') : { ...start, ...table };
    };
    return [{ group, label, choose: () => apply(label, key, update) }];
  });
  const tweens = keys.filter(moves).map((key) => ({
    group: 'Tween',
    label: `Tween ${key.name}`,
    icon: Spline,
    choose: () => apply(`Tween ${key.name}`, key.name, (old) => withTween(old, key, start)),
  }));
  pick('Animate', beside, () => [...presets, ...tweens]);
}

export function askRename(beside: Beside): void {
  const [subject] = selection.peek();
  const [layer] = selectedLayers.peek();
  if (!subject || (!layer && subject.list !== 'beats')) return;
  const old = layer ? asText(layers.writtenOf(layer).id) : String(subject.id);
  const rename = async (to: string): Promise<void> => {
    const op: Op = { op: 'rename', ...ownerOf(subject), to };
    const selectBeat = selectingLater();
    const isSaved = to !== old && (await save(`Rename to ${to}`, () => [op]));
    if (isSaved && !layer) selectBeat([{ list: 'beats', id: to }]);
  };
  askName(beside, { label: 'New name', suggestion: old, answer: rename });
}

export function duplicateSelection(): void {
  const [subject] = selection.peek();
  if (subject?.list === 'layer') void layers.duplicateLayers();
  else if (subject && subject.list !== 'beats') duplicateCue(subject);
}

function askPart(beside: Beside): void {
  askName(beside, {
    label: 'Name of the part',
    suggestion: freeName('part', namesOf('part')),
    about: 'The layers move to a file of their own, which any moment can use.',
    taken: namesOf('part'),
    answer: layers.makePart,
  });
}

export function pickAction(beside: Beside): void {
  const [subject] = selection.peek();
  const [layer] = selectedLayers.peek();
  if (!subject) return;
  const action = (
    label: string,
    icon: Choice['icon'],
    keys: string,
    choose: () => unknown,
  ): Choice => ({ label, icon, keys, choose });
  const rename = action('Rename', Pencil, 'F2', () => askRename(beside));
  const duplicate = action('Duplicate', Copy, 'Ctrl D', duplicateSelection);
  const ofLayer = (one: LayerEntry): Choice[] => [
    ...(layers.partFileOf(one)
      ? [action('Open the part', Component, 'Enter', () => layers.openPart(one))]
      : []),
    action('Animate', Spline, 'N', () => pickMotion(beside)),
    rename,
    duplicate,
    action(layers.isHidden(one) ? 'Show' : 'Hide', EyeOff, 'H', () => layers.toggleHidden()),
    action('Group', Group, 'Ctrl G', layers.groupLayers),
    action('Make a part', Component, '', () => askPart(beside)),
    action('Send backward', ArrowUp, 'Alt ↑', () => layers.stepLayers('back')),
    action('Bring forward', ArrowDown, 'Alt ↓', () => layers.stepLayers('forward')),
    action('Nest in the layer above', IndentIncrease, 'Alt →', () => layers.stepLayers('in')),
    action('Take out of its parent', IndentDecrease, 'Alt ←', () => layers.stepLayers('out')),
  ];
  pick('Actions', beside, () => [
    ...(layer ? ofLayer(layer) : [subject.list === 'beats' ? rename : duplicate]),
    action('Delete', Trash2, 'Del', deleteSelection),
  ]);
}
