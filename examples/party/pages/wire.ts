// Written from the server's Rust types by `cargo xtask generate`.

import type { Fact } from 'fanfare';

export const SIDE = 600;
export const INKS = ["#1c0b3f","#f0353f","#ff8a1e","#ffcf26","#27b35a","#2a7bf5","#ff6fb5","#8a5a2b"];
export const NIBS = [7,16,44];
export const MOST_STROKES = 150;
export const MOST_POINTS = 2400;
export const LONGEST_STROKE = 400;
export const PIECE = 450;
export const LONGEST_LINE = 100;

/**
 * Where a text or a choice is absent, the player passes.
 */
export type AlibiCommand = { "do": "write", text?: string, double_take: boolean, } | { "do": "vote", choice?: number, } | { "do": "nominate", entry: number, } | { "do": "keep", approved: boolean, };

export type AlibiScreen = { "is": "alibi-write", prompt: string, progress: Progress, longest: number, mine: string | null, } | { "is": "alibi-vote", prompt: string, progress: Progress, entries: Array<string>, own: number | null, mine: number | null, } | { "is": "alibi-winner", prompt: string, entry: SignedEntry, } | { "is": "alibi-double-take", prompt: string, entry: SignedEntry, } | { "is": "alibi-authors", prompt: string, entries: Array<SignedEntry>, nominations: Nominations, };

export type Ballot = { choice: number,
/**
 * How many will pick the first choice.
 */
prediction: number | null, };

export type ChainCommand = { "do": "mode", mode: ChainMode, } | { "do": "skip", turn: number, } | { "do": "suggest", } | { "do": "line", text?: string, } | { "do": "piece", from: number, numbers: Array<number>, } | { "do": "drawing", length: number, } | { "do": "withdraw", turn: number, } | { "do": "rule", full_circle: boolean, } | { "do": "nominate", entry: number, } | { "do": "keep", approved: boolean, } | { "do": "share", agreed: boolean, };

export type ChainLink = {
/**
 * The turn that it was made in, which no other link of its chain or of its author shares.
 */
turn: number, author: string, content: Content, };

export type ChainMode = "pictures" | "story";

export type ChainScreen = { mode: ChainMode, unrevealed: Array<OwnLink>, } & ({ "is": "chain-setup" } | { "is": "chain-turn", progress: Progress, task: Task | null, } | { "is": "chain-curtain", resumed: boolean, upcoming: Upcoming | null, } | { "is": "chain-link", link: ChainLink, before: ChainLink | null, upcoming: Upcoming | null, } | { "is": "chain-circle", first: ChainLink, last: ChainLink, progress: Progress, } | { "is": "chain-end", links: Array<ChainLink>, ruling: Ruling | null, nominations: Nominations,
/**
 * Whether this player agreed to its being saved. `null` if they have no link in it.
 */
shared: boolean | null, may_save: boolean, });

export type Consent = {
/**
 * Players, or on a shared device the two teams.
 */
asked: Array<string>, agreed: Array<string>, };

export type Content = { "words": string } | { "strokes": Array<Stroke> };

export type Control = { name: string, kind: Kind,
/**
 * What each position is called. A button has one, which is its verb.
 */
positions: Array<string>,
/**
 * Its position, or how often a button has been pressed.
 */
value: number, };

export type Count = { prompt: string, eligible: number, tally: [Tally, Tally], passes: number, away: number, };

/**
 * How a phone finds the room.
 */
export type Door = { code: string, address: string, };

export type EndedLeg = { team: 0 | 1, judged: Array<Judged>, out_of_prompts: boolean, story: Story | null, };

export type FinaleCommand = { "do": "vote", choice?: number, prediction?: number, } | { "do": "consent", agreed: boolean, };

export type FinaleScreen = { "is": "quiet-result", scores: Array<Score>, } | { "is": "encore", consent: Consent, } | PollScreen;

/**
 * Only the game that is being played reads one, so this serves the pages' types alone.
 */
export type GameCommand = PollCommand | AlibiCommand | ShiftCommand | ChainCommand | RushCommand | FinaleCommand;

export type GameScreen = PollScreen | AlibiScreen | ShiftScreen | ChainScreen | RushScreen | FinaleScreen;

export type Heat = "mild" | "warm" | "spicy";

/**
 * An order as its reader sees it. It does not say whose control it names.
 */
export type Instruction = { number: number, control: string, kind: Kind, position: string, pass_at: number, };

export type Judged = { text: string, correct: boolean, ms_left: number, };

export type Kind = "switch" | "dial" | "slider" | "button";

export type Limits = {
/**
 * The most that is allowed.
 */
heat: Heat, topics: Array<Topic>, };

export type Message = { "type": "opened", key: string, } | { "type": "seated", token: string, } | { "type": "state", now: number, door: Door, view: View, facts: Fact[], } | { "type": "refused", code: string, message: string, };

export type Mishap = { title: string, story: string, nuisance: Nuisance, topic: Topic,
/**
 * How it ends either way. Neither blames anybody.
 */
saved: string, unsaved: string, };

/**
 * What one device knows of the nominations.
 */
export type Nominations = { nominated: number | null,
/**
 * The group wants this player's line kept.
 */
asked: boolean, kept: number | null, };

/**
 * What the stage draws all over the club.
 */
export type Nuisance = "bats" | "ducks" | "geese" | "foam" | "plants" | "penguins" | "ghosts" | "sheep" | "saucers" | "popcorn" | "robots" | "hearts";

/**
 * A player's own link, which they can still withdraw.
 */
export type OwnLink = { turn: number,
/**
 * `null` for a drawing.
 */
words: string | null, };

export type Player = { name: string, score: number, away: boolean, connected: boolean, ready: boolean, };

export type PollCommand = { "do": "vote", choice?: number, prediction?: number, };

export type PollScreen = { "is": "poll", prompt: string, choices: [string, string], progress: Progress, mine: Ballot | null, } | { "is": "poll-result", count: Count, predictors: Array<string>, };

/**
 * Who has answered. A pass looks like any other answer.
 */
export type Progress = { eligible: Array<string>, locked: Array<string>, };

export type Quote = { quote: string, author: string, };

export type Request = { "type": "open", } | { "type": "host", key: string, } | { "type": "join", code: string, name: string, } | { "type": "resume", token: string, } | { "type": "act", screen: number, command: RoomCommand | GameCommand, } | { "type": "shut", };

/**
 * What may be asked whatever the game. All but the last two are the host's.
 */
export type RoomCommand = { "do": "play", game: Title, } | { "do": "limit", limits: Limits, } | { "do": "reshuffle", } | { "do": "remove", player: string, } | { "do": "close", } | { "do": "quit", } | { "do": "away", away: boolean, } | { "do": "next", };

/**
 * Counts from 1.
 */
export type Round = { number: number, of: number, };

export type Ruling = { full_circle: boolean, ayes: number, votes: number, };

export type RunningLeg = { team: 0 | 1, judged: Array<Judged>, deadline: number, actor: string | null, prompt: string | null, };

export type RushCommand = { "do": "narrow", limits: Limits, } | { "do": "appoint", operator: string | null, } | { "do": "start-leg", } | { "do": "judge", card: number, correct: boolean, } | { "do": "consent", agreed: boolean, team?: number, };

export type RushScreen = { teams: [Team, Team], shared: boolean, operator: string | null, limits: Limits, seconds: number, overtime: boolean, past: Array<[number, number]>, } & ({ "is": "rush-setup" } | { "is": "rush-ready" } | { "is": "rush-leg", leg: RunningLeg, } | { "is": "rush-time", leg: EndedLeg, } | { "is": "rush-overtime", consent: Consent, } | { "is": "rush-result" } | { "is": "rush-rematch", consent: Consent, });

/**
 * A team's or a player's total, as the pack's facts take it.
 */
export type Score = { name: string, score: number, };

export type Screen = { "is": "menu", kept: Quote | null, } | { "is": "standings", scores: Array<Score>, } | { "is": "invitation" } | GameScreen;

export type ShiftCommand = { "do": "calm", calm: boolean, } | { "do": "touch", control: number, value: number, } | { "do": "pass", instruction: number, };

export type ShiftScreen = { mishap: Mishap, fixes: number, goal: number,
/**
 * `null` in a calm shift.
 */
seconds: number | null, points: number, } & ({ "is": "shift-rules", fewest: number, ms_to_beat: number | null, } | { "is": "shift-work", crew: Array<string>,
/**
 * The goal with the whole crew present.
 */
full_goal: number, deadline: number | null,
/**
 * Who read out the last instruction that was met, and who met it.
 */
last_fix: [string, string] | null, controls: Array<Control>, instruction: Instruction | null, } | { "is": "shift-result", crew: Array<string>,
/**
 * What the clock showed at the fix that saved the club.
 */
ms_left: number | null, });

export type SignedEntry = { text: string, author: string, votes: number, };

export type Story = "tie" | "lead-change" | "close";

export type Stroke = {
/**
 * Its place in `INKS`.
 */
ink: number,
/**
 * Its place in `NIBS`.
 */
nib: number,
/**
 * x, y, x, y, …
 */
points: Array<number>, };

export type Tally = { choice: string, votes: number, };

/**
 * All that a player sees of the chain in their hands.
 */
export type Task = {
/**
 * Its last link, with no author. `null` if the player is to start it.
 */
cue: Content | null, may_draw: boolean, suggestion: string | null, };

export type Team = { name: string, score: number, members: Array<string>, };

/**
 * What the menu offers.
 */
export type Title = "read-the-room" | "alibi-club" | "club-emergency" | "relay-chain" | "pulse-rush" | "act-it-out" | "quieter-finale";

export type Topic = "everyday" | "food" | "work" | "travel" | "dating";

/**
 * The link that the next tap shows.
 */
export type Upcoming = { turn: number, author: string, };

export type View = {
/**
 * `null` on the stage.
 */
you: string | null, players: Array<Player>, limits: Limits, sets: number, leg_seconds: number,
/**
 * Counts the games begun or left.
 */
game: number, playing: Title | null, round: Round | null,
/**
 * Counts the screens shown.
 */
screen_number: number, screen: Screen, };
