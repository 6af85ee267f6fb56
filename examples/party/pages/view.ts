/** What the server tells a device, and what a device may say. */

import type { Fact } from 'fanfare';

export const HEATS = ['mild', 'warm', 'spicy'] as const;
export const TOPICS = ['everyday', 'food', 'work', 'travel', 'dating'] as const;

export type Limits = { heat: (typeof HEATS)[number]; topics: (typeof TOPICS)[number][] };
export type Game = 'read-the-room' | 'alibi-club' | 'pulse-rush' | 'act-it-out' | 'quieter-finale';
export type Score = { name: string; score: number };
export type Player = Score & { away: boolean; connected: boolean; ready: boolean };
export type Progress = { eligible: string[]; locked: string[] };
export type Consent = { asked: string[]; agreed: string[] };
export type Entry = { text: string; author: string; votes: number };
export type Team = Score & { members: string[] };
export type Judged = { text: string; correct: boolean; ms_left: number };

export type Relay = {
  teams: [Team, Team];
  shared: boolean;
  operator: string | null;
  limits: Limits;
  seconds: number;
  overtime: boolean;
  past: [number, number][];
};
type Leg = { team: 0 | 1; judged: Judged[] };
type Sealed = { prompt: string; progress: Progress };
type Count = {
  prompt: string;
  eligible: number;
  tally: { choice: string; votes: number }[];
  passes: number;
  away: number;
};

export type Screens = {
  menu: { kept: { quote: string; author: string } | null };
  poll: Sealed & {
    choices: [string, string];
    mine: { choice: number; prediction: number | null } | null;
  };
  'poll-result': { count: Count; predictors: string[] };
  'alibi-write': Sealed & { longest: number; mine: string | null };
  'alibi-vote': Sealed & { entries: string[]; own: number | null; mine: number | null };
  'alibi-winner': { prompt: string; entry: Entry };
  'alibi-double-take': { prompt: string; entry: Entry };
  'alibi-authors': {
    prompt: string;
    entries: Entry[];
    nominated: number | null;
    asked: boolean;
    kept: number | null;
  };
  standings: { scores: Score[] };
  invitation: object;
  'quiet-result': { scores: Score[] };
  encore: { scores: Score[]; consent: Consent };
  'relay-setup': Relay;
  'relay-ready': Relay;
  'relay-leg': Relay & {
    leg: Leg & { deadline: number; actor: string | null; prompt: string | null };
  };
  'relay-time': Relay & {
    leg: Leg & { out_of_prompts: boolean; story: 'tie' | 'lead-change' | 'close' | null };
  };
  'relay-overtime': Relay & { consent: Consent };
  'relay-result': Relay;
  'relay-rematch': Relay & { consent: Consent };
};

export type Screen<Name extends keyof Screens = keyof Screens> = {
  [Each in Name]: Screens[Each] & { is: Each; number: number };
}[Name];

export type View = {
  /** `null` on the stage. */
  you: string | null;
  players: Player[];
  limits: Limits;
  sets: number;
  leg_seconds: number;
  game: number;
  run: { game: Game; round: number; rounds: number } | null;
  screen: Screen;
};

export type Door = { code: string; address: string };
export type State = { type: 'state'; now: number; door: Door; view: View; facts: Fact[] };
export type Refusal = { type: 'refused'; code: string; message: string };
export type Message = State | Refusal | { type: 'seated'; token: string };

export type Hello =
  | { type: 'host'; key: string }
  | { type: 'join'; code: string; name: string }
  | { type: 'resume'; token: string };

export type Command =
  | { do: 'reshuffle' | 'close' | 'quit' | 'start-leg' | 'next' }
  | { do: 'play'; game: Game }
  | { do: 'limit'; limits: Limits }
  | { do: 'remove'; player: string }
  | { do: 'appoint'; operator: string | null }
  | { do: 'away'; away: boolean }
  | { do: 'vote'; choice?: number; prediction?: number }
  | { do: 'write'; text?: string; double_take: boolean }
  | { do: 'nominate'; entry: number }
  | { do: 'keep'; approved: boolean }
  | { do: 'judge'; card: number; correct: boolean }
  | { do: 'consent'; agreed: boolean; team?: number };
