import type { Level } from 'fanfare';

import type { Entry } from '../data/packs.js';

/** From least to grandest. */
export const LEVELS: readonly { level: Level; role: string }[] = [
  { level: 'decoration', role: 'Ambient, and the first to give way' },
  { level: 'response', role: 'Confirms an action, in place' },
  { level: 'result', role: 'The outcome itself, never rationed' },
  { level: 'highlight', role: 'Recognises something specific' },
  { level: 'signature', role: 'A rare outcome, with an identity of its own' },
];

/** The levels that have entries, grandest first. */
export function byLevel(entries: Entry[]): { level: Level; role: string; entries: Entry[] }[] {
  return LEVELS.map((group) => ({
    ...group,
    entries: entries.filter(({ level }) => level === group.level),
  }))
    .filter((group) => group.entries.length > 0)
    .reverse();
}
