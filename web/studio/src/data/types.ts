/** What the server sends, and a review site holds as files. */

export interface Workspace {
  /** False in a review site, where nothing can be changed, checked or exported. */
  live: boolean;
  change: number;
  packs: PackSummary[];
}

export interface PackSummary {
  id: string;
  name: string;
  about: string;
  origin: 'builtin' | 'folder' | 'bundle';
  path: string | null;
  /** That of the last version which compiled. */
  revision: string | null;
  problems: Problem[];
  undo: string | null;
  redo: string | null;
}

export interface Problem {
  file: string;
  line: number;
  column: number;
  message: string;
  remedy: string;
  excerpt: [line: number, text: string][];
}

export interface Catalogue {
  examples: {
    name: string;
    slug: string;
    moment: string | null;
    duration: number | null;
    poster: number;
  }[];
  palette: { name: string; swatch: string }[];
}

export type Span = [start: number, end: number];

/** A moment or a layer, with all its plays and copies merged. */
export interface Track {
  name: string;
  kind: string;
  file: string;
  line: number;
  copies: number;
  shown: Span[];
  moves: Span[];
  children: Track[];
}

/** A script, and who watches it on what. */
export interface Take {
  script: string;
  viewer: string | null;
  portrait: boolean;
}

/** The file of a moment or a part. */
export interface Source {
  version: string;
  /** The pack that it comes from, when that is not this one. */
  inherited: string | null;
  /** The time of each beat that can be moved, as it is written. */
  beats: Record<string, string>;
  /** Its beats, timing and cues. */
  times: Field;
  layers: { line: number; name: string; kind: string; table: Field }[];
}

export type Plain = string | number | boolean;

export interface Field {
  label: string;
  about: string;
  path: (string | number)[];
  control: 'number' | 'time' | 'color' | 'ease' | 'flag' | 'choice' | 'text' | 'group';
  value: Plain | null;
  choices?: string[];
  swatch?: string;
  curve?: number[];
  fields?: Field[];
  absent?: Field[];
}

export interface Finding {
  name: string;
  message: string;
  remedy: string;
  file: string;
  line: number;
  example: string | null;
  at: number | null;
  view: string[];
  allowed: string | null;
}

export interface Progress {
  stage: string;
  done: number;
  total: number;
}
