/** Names one outcome, so that it is presented once. Every part is optional. */
export type Id = { session?: string; game?: string; round?: string; outcome?: string };
export type Level = 'decoration' | 'response' | 'result' | 'highlight' | 'signature';
export type Form = 'live' | 'still' | 'badge' | 'held' | 'dropped';
export type Reason =
  | 'earned'
  | 'cancelled'
  | 'duplicate'
  | 'viewer'
  | 'no-rule'
  | 'interrupted'
  | 'resumed'
  | 'replay'
  | 'set-limit'
  | 'cooldown'
  | 'too-soon'
  | 'outranked'
  | 'coalesced';
export type Ending = 'finished' | 'skipped' | 'superseded' | 'cancelled';
export type Pulse = { at: number; duration: number; strength: number; sharpness: number };
export type Settings = {
  muted: boolean;
  volume: number;
  haptics: boolean;
  reduced_motion: boolean;
  shake: number;
  high_contrast: boolean;
  always_skippable: boolean;
  locale?: string;
};
export type SettingsChange = Partial<Settings>;
export type Insets = { top: number; right: number; bottom: number; left: number };
export type Viewport = { width: number; height: number; safe?: Partial<Insets> };
export type Name = string | number;
export type IdParts = { [Part in keyof Id]?: Name };
export type Fact = {
  kind: string;
  data?: unknown;
  id?: Name | IdParts;
  set?: Name;
  replay?: boolean;
};
export type Input =
  | ({ do: 'fact' } & Fact)
  | { do: 'skip' | 'press' | 'release' | 'advance' | 'dismiss' | 'interrupt' | 'resume' | 'look' }
  | { do: 'activate'; action: string }
  | { do: 'cancel'; round?: IdParts }
  | ({ do: 'settings' } & SettingsChange)
  | ({ do: 'viewport' } & Viewport)
  | { do: 'move'; anchor: string; x: number; y: number };
export type Event = { at: number; id?: Id; play?: number } & (
  | {
      event: 'decision';
      moment: string | null;
      level: Level | null;
      as: Form;
      reason: Reason;
      duration?: number;
    }
  | { event: 'marker'; name: string }
  | { event: 'sound'; name: string; gain: number; pitch: number; pan: number; length?: number }
  | { event: 'haptic'; name: string; pulses: Pulse[] }
  | { event: 'duck'; gain: number; duration: number }
  | { event: 'silence' }
  | { event: 'action'; action: string }
  | { event: 'ended'; moment: string; how: Ending }
  | { event: 'announce'; text: string }
  | ({ event: 'settings' } & Settings)
  | { event: 'rejected'; message: string }
  | { event: 'frame'; text: string[]; actions: string[]; announce: string | null; digest: string }
);
export type RuleOutcome = { moment: string; level: Level; failed: string | null };
export type Showing = {
  play: number;
  moment: string;
  live: boolean;
  time: number;
  duration: number;
};
export type Trace = { events: Event[]; settled: number; end: number; length: number };
export type FieldType =
  | { is: 'bool' | 'int' | 'number' | 'text' | 'image' | 'color' }
  | { is: 'enum'; values: string[] }
  | { is: 'list'; of: FieldType }
  | { is: 'record'; fields: FieldInfo[] };
export type FieldInfo = {
  name: string;
  about: string;
  type: FieldType;
  optional: boolean;
  private: boolean;
  default?: unknown;
  min?: number;
  max?: number;
};
export type FactInfo = { name: string; about: string; fields: FieldInfo[]; private_to?: string };
export type Place = { pack: string; file: string; line: number };
export type MomentInfo = {
  name: string;
  about: string;
  fact: string;
  level: Level;
  weight: number;
  conditions: string[];
  actions: string[];
  channel: string;
  first_sight: boolean;
  modal: boolean;
  finale: boolean;
  place?: Place;
};
export type ExampleInfo = {
  name: string;
  about: string;
  script: string;
  viewer?: string;
  backdrop?: string;
  before?: string;
};
export type LadderInfo = { name: string; moments: string[] };
export type PackInfo = {
  name: string;
  about: string;
  spacing: number;
  moments: MomentInfo[];
  facts: FactInfo[];
  examples: ExampleInfo[];
  ladders: LadderInfo[];
  sounds: string[];
  images: string[];
  locales: string[];
};
export type Inventory = { name: string; fonts: [string, number][]; body_font: string | null; rasters: [string, number][]; sounds: string[]; lights: number[]; voices: number };
export type Overlay = { buttons: [string, string, [number, number, number, number]][]; curves: [number, string, number][] };
