/** Drafts, saves and undo, in the order in which they were asked for. */

import { cancelPreview, commit, preview, redo, undo } from '../data/transactions.js';
import type { Op, Outcome } from '../data/wire.js';
import { complain, tell } from '../state/notice.js';
import { summary } from '../state/session.js';

/** Works out a change from the saved files. It is asked once those before it have been saved. */
export type Plan = () => Op[];

interface Run {
  label: string;
  total: number[];
  planOf: (total: number[]) => Op[];
  timer: number;
  onSaved?: () => void;
}

/** Presses of a key this close together are one change, and so one undo. */
const NUDGE_MS = 450;

let queue: Promise<unknown> = Promise.resolve();
let waiting = 0;
let drafted: Plan | undefined;
let nudges: Run | undefined;

/** Shows a change on the stage, and writes nothing. */
export function draft(plan: Plan): void {
  saveNudges();
  show(plan);
}

export function dropDraft(): void {
  drafted = undefined;
  if (waiting === 0) cancelPreview();
}

/** Saves a change as one step of undo. Gives nothing if it was refused, and then says why. */
export function save(label: string, plan: Plan): Promise<Outcome | undefined> {
  return enqueue(async () => {
    const ops = plan();
    return ops.length > 0 ? commit(label, ops) : void cancelPreview();
  });
}

/** Adds a step to a run of them, which is shown at once and saved when the keys pause. */
export function nudge(label: string, step: number[], first: Run['planOf']): void {
  if (nudges?.label !== label) saveNudges();
  clearTimeout(nudges?.timer);
  const total = step.map((part, index) => part + (nudges?.total[index] ?? 0));
  // Later steps see the draft, and so the first one's plan serves them all.
  const planOf = nudges?.planOf ?? first;
  nudges = { label, total, planOf, timer: setTimeout(saveNudges, NUDGE_MS) };
  show(() => planOf(total));
}

/** Shows a change, and saves it unless another of the same label soon takes its place. */
export function saveSoon(label: string, plan: Plan, onSaved: () => void): void {
  if (nudges?.label === label) nudges.planOf = plan;
  nudge(label, [], plan);
  if (nudges) nudges.onSaved = onSaved;
}

export function saveNudges(): void {
  const run = nudges;
  if (!run) return;
  nudges = undefined;
  clearTimeout(run.timer);
  void save(run.label, () => run.planOf(run.total)).then(run.onSaved);
}

export function stepHistory(direction: 'undo' | 'redo'): void {
  void enqueue(async () => {
    const label = summary.peek()?.[direction];
    if (!label) return;
    await (direction === 'undo' ? undo() : redo());
    tell(`${direction === 'undo' ? 'Undid' : 'Redid'}: ${label}`);
  });
}

function show(plan: Plan): void {
  drafted = plan;
  if (waiting === 0) preview(plan());
}

function enqueue<T>(work: () => Promise<T>): Promise<T | undefined> {
  saveNudges();
  drafted = undefined;
  waiting += 1;
  const done = queue
    .then(work)
    .catch((fault) => void complain(fault))
    .finally(() => {
      waiting -= 1;
      if (drafted) show(drafted);
    });
  queue = done;
  return done;
}
