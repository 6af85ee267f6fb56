/** The findings of `check`. It runs while its tab is open, and again after each change. */

import { computed, effect, signal } from '@preact/signals';

import { runJob } from '../data/api.js';
import type { CheckResult, JobProgress } from '../data/wire.js';
import { messageOf } from '../format.js';
import { tab } from './layout.js';
import { entry, openPack } from './session.js';

export type CheckOutcome = CheckResult | { fault: string };

export const checksWholePack = signal(false);
export const progress = signal<JobProgress>();

const outcomes = signal<Readonly<Record<string, CheckOutcome>>>({});
const example = computed(() => (checksWholePack.value ? undefined : entry.value?.example?.name));
const subject = computed(() => `${openPack.value?.revision}/${example.value ?? ''}`);

export const outcome = computed(() => outcomes.value[subject.value]);
export const findings = computed(() =>
  outcome.value && 'findings' in outcome.value ? outcome.value.findings : [],
);

const isDue = computed(() => tab.value === 'check' && !!entry.value && !outcome.value);

effect(() => {
  if (!isDue.value) return;
  const [key, stop] = [subject.value, new AbortController()];
  const keep = (found: CheckOutcome): unknown =>
    (outcomes.value = { ...outcomes.peek(), [key]: found });
  progress.value = undefined;
  runJob<CheckResult>(
    `api/packs/${openPack.peek()?.id}/check`,
    { example: example.peek() },
    stop.signal,
    (report) => (progress.value = report),
  ).then(
    (done) => done && keep(done.result),
    (fault) => keep({ fault: messageOf(fault) }),
  );
  return () => stop.abort();
});
