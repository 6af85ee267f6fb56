// Written from the server's Rust types by `cargo xtask generate`.

import type { Input } from 'fanfare';

/** A value of a pack's file that is no table or list. */
export type Plain = string | number | boolean;

/**
 * The contents of `studio.json`.
 */
export type WorkspaceSummary = {
/**
 * False in a review site, where nothing can be changed, checked or exported.
 */
live: boolean, change: number, packs: Array<PackSummary>, };

export type PackSummary = { id: string, name: string, about: string, origin: 'builtin' | 'folder' | 'bundle', path: string | null,
/**
 * That of the last version which compiled.
 */
revision: string | null, problems: Array<ShownProblem>, undo: string | null, redo: string | null, };

export type ShownProblem = { file: string, line: number, column: number, message: string, remedy: string,
/**
 * The number and the text of each line around it.
 */
excerpt: Array<[number, string]>, };

export type Catalogue = { examples: Array<ExampleCard>, palette: Array<Swatch>, };

export type ExampleCard = { name: string, slug: string, moment: string | null, duration: number | null,
/**
 * The time of the frame that stands for it.
 */
poster: number, };

export type Swatch = { name: string,
/**
 * As CSS.
 */
swatch: string, };

/**
 * The contents of `library.json`.
 */
export type Library = {
/**
 * Whether each moment is also published as a bundle of its own.
 */
split: boolean,
/**
 * The side of a pixel of its art, or 0. A pack that imports it has to state this again.
 */
pixel: number, effects: Array<Effect>, };

export type Effect = { name: string, group: string, about: string,
/**
 * Its example in `library.fanfare`, which sends a fact of the same name.
 */
example: string,
/**
 * The parameters that are times.
 */
times: Array<string>, };

/**
 * A script, and who watches it on what.
 */
export type Viewing = { script: string, viewer: string | null, portrait: boolean, };

/**
 * A moment or a layer, with all its plays and copies merged.
 */
export type Track = { name: string, kind: string, file: string,
/**
 * Of a layer, in that file.
 */
identity: string | null, line: number,
/**
 * How many there are of it in one play, at most.
 */
copies: number, shown: Array<[number, number]>, moves: Array<[number, number]>, times: { [key in string]: number }, children: Array<Track>, };

/**
 * The file of a moment or a part, as the inspector shows it.
 */
export type FileOutline = { version: string,
/**
 * The pack that it comes from, when that is not this one.
 */
inherited: string | null,
/**
 * The time of each beat that can be moved, as it is written.
 */
beats: { [key in string]: string },
/**
 * Its beats, timing and cues.
 */
times: Field, layers: Array<Layer>, };

export type Layer = {
/**
 * Its `id`, or else one made from its kind and its parent. Its place in the pack has the same.
 */
identity: string, line: number,
/**
 * Its `id`, or else what it shows, or else its kind.
 */
name: string, kind: string, table: Field, };

/**
 * A value, or a table or list of them.
 */
export type Field = { label: string, about: string, path: (string | number)[], control: Control,
/**
 * Null for a table, a list, and a key that is not written.
 */
value: Plain | null, choices?: Array<string>,
/**
 * A colour or gradient, as CSS.
 */
swatch?: string,
/**
 * An easing, sampled evenly from 0 to 1.
 */
curve?: Array<number>, fields?: Array<Field>,
/**
 * The plain keys that a table could have, and has not.
 */
absent?: Array<Field>, };

export type Control = "number" | "time" | "color" | "ease" | "flag" | "choice" | "text" | "group";

export type Edit = { file: string,
/**
 * That of the text which the page was showing.
 */
version: string, } & ({ path: (string | number)[], value: Plain, } | { beat: string, shift: number, play: number, viewing: Viewing, } | { insert: string, before: string | null, } | { remove: string, } | { reorder: string, before: string | null, });

export type Change = { path: (string | number)[], value: Plain, } | { beat: string, shift: number, play: number, viewing: Viewing, } | { insert: string, before: string | null, } | { remove: string, } | { reorder: string, before: string | null, };

/**
 * It is running until it has a result or a fault.
 */
export type JobStatus = { progress: JobProgress, result: unknown, fault: string | null, };

export type JobProgress = { stage: string, done: number, total: number, };

export type CheckRequest = {
/**
 * The whole pack, when absent.
 */
example?: string, };

export type CheckResult = { examples: Array<string>, findings: Array<ShownFinding>, };

export type ShownFinding = { name: string, message: string, remedy: string, file: string, line: number, example: string | null, at: number | null, view: Array<string>, allowed: string | null, };

export type ExportRequest = {
/**
 * Such as `.mp4`.
 */
ending: string, sheet: boolean, viewing: Viewing, example?: string,
/**
 * An input to give before the script.
 */
settings?: Input, size: string, fps?: number,
/**
 * The time of a still.
 */
at?: number,
/**
 * With none, the export keeps its alpha.
 */
ground?: [number, number, number],
/**
 * Leaves out the example's picture of the game.
 */
bare: boolean, before: boolean,
/**
 * The slots to fill from the pictures that were sent.
 */
pictures: Array<string>, };

export type ExportResult = { bytes: number, };

export type Raw = Plain | Raw[] | { [key: string]: Raw };
export type Step = string | number | { id: number };
export type SourceDocument = { file: string, version: string, inherited: string | null, value: { [key: string]: Raw }, layers: Array<LayerEntry>, ids: { [key in string]: Array<number> }, };
export type LayerEntry = { id: number, identity: string, kind: string, name: string, parent: number | null, };
export type Transaction = { label: string, ops: Array<Op>, versions: { [key in string]: string }, };
export type Op =
 { op: "set", file: string, path: Array<Step>, value: Raw, }
 | { op: "remove", file: string, path: Array<Step>, }
 | { op: "insert", file: string, path: Array<Step>, value: Raw, before?: Step, }
 | { op: "move", file: string, path: Array<Step>, before?: Step, }
 | { op: "rename", file: string, path: Array<Step>, to: string, }
 | { op: "add_layers", file: string, layers: Array<Raw>, parent?: number, before?: number, }
 | { op: "move_layer", file: string, layer: number, parent?: number, before?: number, }
 | { op: "copy_layer", file: string, layer: number, }
 | { op: "make_part", file: string, layers: Array<number>, name: string, }
 | { op: "shift_beat", file: string, beat: string, shift: number, play: number, viewing: Viewing, }
 | { op: "create_file", file: string, value: Raw, }
 | { op: "copy_file", file: string, to: string, }
 | { op: "rename_file", file: string, to: string, }
 | { op: "delete_file", file: string, };
export type Outcome = { revision: string, documents: Array<SourceDocument>, created: Array<number>, };
export type Draft = { documents: Array<SourceDocument>, swapped: Array<number> | null, sounds: Array<string>, };
export type Grammar = { sections: { [key in string]: SectionInfo }, kinds: { [key in string]: string }, files: { [key in string]: string }, tween: string, color_tween: string, waves: Array<string>, cues: string, };
export type SectionInfo = { about: string, keys: Array<KeyInfo>, includes: Array<string>, };
export type KeyInfo = { name: string, about: string, required: boolean, default: Raw | null, formula: string | null, range: [number, number] | null, same_in_portrait: boolean, for_copies: boolean, shape: Shape, };
export type Shape = { is: "flag" } | { is: "whole" } | { is: "number" } | { is: "time" } | { is: "text" } | { is: "choice", choices: Array<string> } | { is: "anything" }
 | { is: "expression" } | { is: "condition" } | { is: "amount" } | { is: "instant" } | { is: "span" } | { is: "template" }
 | { is: "name", of: NameKind } | { is: "pick", choices: Array<string> } | { is: "moving" } | { is: "moving_color" }
 | { is: "table", section: string } | { is: "layer" } | { is: "any_table", sections: Array<string> } | { is: "timed", section: string }
 | { is: "list", of: Shape } | { is: "pair", of: Shape } | { is: "tuple", of: Shape, length: number } | { is: "map", of: Shape } | { is: "one_of", shapes: Array<Shape> };
export type NameKind = "color" | "ease" | "path" | "font" | "image" | "sound" | "haptic" | "action" | "part" | "moment";
export type Names = { files: Array<FileEntry>, images: Array<string>, fonts: Array<string>, sounds: Array<string>, haptics: Array<string>, eases: Array<string>, strings: { [key in string]: string }, parts: Array<PartEntry>, };
export type FileEntry = { file: string, inherited: string | null, bytes: number, };
export type PartEntry = { name: string, about: string, group: string, params: Array<ParamEntry>, };
export type ParamEntry = { name: string, about: string, type: string, choices: Array<string>, required: boolean, default: Raw | null, min: number | null, max: number | null, };
export type SampleRequest = { eases: Array<string>, colors: Array<string>, };
export type Samples = { eases: Array<Array<number> | null>, colors: Array<string | null>, };
