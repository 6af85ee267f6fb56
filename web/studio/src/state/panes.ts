/** The pictures that are side by side, for each comparison. */

import { computed, effect, signal } from '@preact/signals';
import type { EventOf, Level, Pack } from 'fanfare';
import { trace, type Trace } from 'fanfare/preview';

import { type Entry, packUpTo, type OpenPack } from '../data/packs.js';
import { duration, title } from '../format.js';
import { complain } from './notice.js';
import { option } from './route.js';
import { isOpeningViewport, parseScript } from './script.js';
import {
  entry,
  entryName,
  isEditing,
  openPack,
  packId,
  type PreviewSetup,
  previewSetup,
  scriptTrace,
} from './session.js';

const LEAST_MS = 100;
const LEAST_EDITED_MS = 2500;
const COMPARED_LEVELS = ['result', 'highlight', 'signature'] as const;

export interface Pane {
  label: string;
  note?: string;
  pack: Pack<unknown>;
  options: PreviewSetup;
  /** Whether it shows just what the timeline does. */
  isMain?: boolean;
}

export interface Comparison {
  id: string;
  label: string;
  about: string;
}

export const comparisons = computed((): Comparison[] => {
  const info = openPack.value?.info;
  const hasLevels =
    COMPARED_LEVELS.some((level) => level === entry.value?.level) &&
    info?.moments.some(({ level }) => level === 'highlight' || level === 'signature');
  const ladders = info?.ladders.filter(({ moments }) =>
    moments.includes(entry.value?.moment?.name ?? ''),
  );
  return [
    { id: '', label: 'Single', about: 'One stage' },
    ...(hasLevels
      ? [{ id: 'levels', label: 'Levels', about: 'As result, highlight and signature' }]
      : []),
    ...(ladders ?? []).map(({ name }) => ({
      id: `ladder-${name}`,
      label: title(name),
      about: 'Every step of this ladder',
    })),
    { id: 'forms', label: 'Forms', about: 'Full, reduced motion and muted' },
    { id: 'before', label: 'Before / after', about: 'The game without the moment, and with it' },
  ];
});

const chosen = option('compare');
export const comparison = computed(
  () => comparisons.value.find(({ id }) => id === chosen.value)?.id ?? '',
);

/** The open pack with nothing grander than each compared level. */
const capped = signal<{ of: OpenPack; packs: Pack<unknown>[] }>();

effect(() => {
  const of = openPack.value;
  if (!of || comparison.value !== 'levels') return;
  const load = (level: Level, index: number): Promise<Pack<unknown>> => {
    const grander: Level[] = COMPARED_LEVELS.slice(index + 1);
    const isCapped = of.info.moments.some((moment) => grander.includes(moment.level));
    return isCapped ? packUpTo(of, level) : Promise.resolve(of.pack);
  };
  Promise.all(COMPARED_LEVELS.map(load)).then((packs) => {
    if (openPack.peek() === of) capped.value = { of, packs };
  }, complain);
});

export const panes = computed((): Pane[] => {
  const [open, options, id] = [openPack.value, previewSetup.value, comparison.value];
  if (!open || !entry.value || scriptTrace.value.fault) return [];
  const main = { label: title(entry.value.name), pack: open.pack, options, isMain: true };
  const variant = (label: string, changes: Partial<PreviewSetup>): Pane => ({
    label,
    pack: open.pack,
    options: { ...options, ...changes },
  });
  if (id === 'before') return [variant('Before', { before: true }), { ...main, label: 'After' }];
  if (id === 'forms') {
    const full = { ...options.settings, reduced_motion: false };
    return [
      { ...variant('Full', { settings: full }), isMain: true },
      variant('Reduced motion', { settings: { ...full, reduced_motion: true } }),
      variant('Muted', { settings: { ...full, muted: true } }),
    ];
  }
  if (id === 'levels' && capped.value?.of === open) {
    return capped.value.packs.flatMap((pack, index) => atLevel(open, pack, index));
  }
  const ladder = open.info.ladders.find(({ name }) => id === `ladder-${name}`);
  return ladder?.moments.flatMap((name) => stepOfLadder(open, name, main)) ?? [main];
});

const playedLength = computed(() => {
  const traces = panes.value
    .filter((pane) => !pane.isMain)
    .map((pane) => trace(pane.pack, pane.options));
  const ends = [scriptTrace.value, ...traces].map((each) => each.length);
  return Math.ceil(Math.max(...ends, LEAST_MS) / 100) * 100;
});

let longest = { of: '', millis: 0 };

/**
 * How long the timeline is: the longest of the panes. While editing it has room to spare, and never
 * changes under a drag.
 */
export const length = computed(() => {
  const of = isEditing.value ? `${packId.value}/${entryName.value}` : '';
  if (longest.of !== of) longest = { of, millis: LEAST_EDITED_MS };
  if (!of) return playedLength.value;
  if (!openPack.value?.isDraft) {
    longest.millis = Math.max(longest.millis, Math.ceil(playedLength.value / 500) * 500);
  }
  return longest.millis;
});

function atLevel(open: OpenPack, pack: Pack<unknown>, index: number): Pane[] {
  const level = COMPARED_LEVELS[index] ?? 'result';
  const earned = (of: Trace): EventOf<'decision'> | undefined =>
    of.events
      .filter((event) => event.event === 'decision')
      .find((made) => made.as === 'live' && made.level === level);
  const decision = earned(trace(pack, previewSetup.value));
  if (decision) {
    const note = `${title(decision.moment ?? '')} · ${duration(decision.duration ?? 0)}`;
    return [
      {
        label: title(level),
        note,
        pack,
        options: previewSetup.value,
        isMain: !!earned(scriptTrace.value),
      },
    ];
  }
  const other = open.entries.find((candidate) => candidate.level === level && candidate.example);
  const note = `Not earned here. ${title(other?.name ?? '')}, for scale`;
  return other ? [{ label: title(level), note, pack: open.pack, options: setupOf(other) }] : [];
}

function stepOfLadder(open: OpenPack, name: string, main: Pane): Pane[] {
  const ofMoment = open.entries.filter(({ moment }) => moment?.name === name);
  const step =
    ofMoment.find((candidate) => candidate === entry.value) ??
    ofMoment.find((candidate) => candidate.name === name) ??
    ofMoment[0];
  if (!step) return [];
  const note = step.duration === undefined ? undefined : duration(step.duration);
  if (step === entry.value) return [{ ...main, note }];
  return [{ label: title(step.name), note, pack: open.pack, options: setupOf(step) }];
}

function setupOf(other: Entry): PreviewSetup {
  const script = parseScript(other.script).filter((line) => !isOpeningViewport(line));
  return { ...previewSetup.value, example: other.example?.name, script };
}
