// Written from the server's Rust types by `cargo xtask generate`.

import type { Input } from 'fanfare';

/** A value of a pack's file that is no table or list. */
export type Plain = string | number | boolean;

/** A value as it is written, with its expressions as text. */
export type Raw = Plain | Raw[] | { [key: string]: Raw };

/**
 * The contents of `studio.json`.
 */
export type WorkspaceSummary = {
/**
 * False in a review site, where nothing can be changed, checked or exported.
 */
live: boolean, change: number, packs: Array<PackSummary>,
/**
 * Those that have asked for a live link.
 */
games: Array<GameSummary>,
/**
 * The packs that a new one can extend.
 */
builtin: Array<string>, };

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
copies: number, shown: Array<[number, number]>, moves: Array<[number, number]>,
/**
 * Of a moment: what the time expressions of its file come to, from the start of its play.
 */
times: { [key in string]: number }, children: Array<Track>, };

/**
 * A TOML file as it is written.
 */
export type SourceDocument = { file: string,
/**
 * What a transaction quotes, to show that it was made to this text.
 */
version: string,
/**
 * The pack that it comes from, when that is not this one.
 */
inherited: string | null, value: { [key: string]: Raw },
/**
 * One for each of `value.layer`.
 */
layers: Array<LayerEntry>,
/**
 * Those of each list's elements, by the list's path as JSON.
 */
ids: { [key in string]: Array<number> }, };

export type LayerEntry = {
/**
 * It stays the same through every edit.
 */
id: number,
/**
 * As its track has it. That of a layer with no name changes with those around it.
 */
identity: string, kind: string, name: string, parent: number | null, };

export type Transaction = {
/**
 * Names it for undo.
 */
label: string, ops: Array<Op>,
/**
 * Those of the files that the page was showing.
 */
versions: { [key in string]: string }, };

export type Op = { "op": "set", file: string, path: Array<Step>, value: Raw, } | { "op": "remove", file: string, path: Array<Step>, } | { "op": "insert", file: string, path: Array<Step>, value: Raw, before?: Step, } | { "op": "move", file: string, path: Array<Step>, before?: Step, } | { "op": "rename", file: string, path: Array<Step>, to: string, } | { "op": "add_layers", file: string, layers: Array<Raw>, parent?: number, before?: number, } | { "op": "move_layer", file: string, layer: number, parent?: number, before?: number, } | { "op": "copy_layer", file: string, layer: number, } | { "op": "make_part", file: string, layers: Array<number>, name: string, } | { "op": "shift_beat", file: string, beat: string, shift: number, play: number, viewing: Viewing, } | { "op": "create_file", file: string, value: Raw, } | { "op": "copy_file", file: string, to: string, } | { "op": "rename_file", file: string, to: string, } | { "op": "delete_file", file: string, };

/**
 * A key of a table, or an element of a list by its position or its id.
 */
export type Step = string | number | { id: number, };

export type Outcome = { revision: string,
/**
 * The paths that were written or removed.
 */
files: Array<string>, documents: Array<SourceDocument>,
/**
 * The elements that the ops made.
 */
created: Array<number>, };

/**
 * What a draft's answer says before its bundle.
 */
export type Draft = {
/**
 * That of the saved pack, to which a patch applies.
 */
revision: string, documents: Array<SourceDocument>,
/**
 * If the bundle is a patch: the composition that each of its own replaces.
 */
swapped: Array<number> | null,
/**
 * The sounds that a patch changes.
 */
sounds: Array<string>, };

/**
 * Each of the strings names one of the `sections`.
 */
export type Grammar = { sections: { [key in string]: SectionInfo },
/**
 * Each kind of layer, by the key that tells it apart.
 */
kinds: { [key in string]: string }, files: { [key in string]: string }, tween: string, color_tween: string,
/**
 * Each is told apart by its first key.
 */
waves: Array<string>,
/**
 * Each of its keys holds a list of one kind of cue.
 */
cues: string, };

export type SectionInfo = { about: string, keys: Array<KeyInfo>,
/**
 * Sections whose keys it has too.
 */
includes: Array<string>, };

export type KeyInfo = { name: string, about: string, required: boolean, default: Raw | null,
/**
 * A default that is worked out from other values.
 */
formula: string | null, range: [number, number] | null, same_in_portrait: boolean,
/**
 * It means nothing without `repeat`.
 */
for_copies: boolean, shape: Shape, };

/**
 * What a key's value may be. Those before `expression` cannot be computed.
 */
export type Shape = { "is": "flag" } | { "is": "whole" } | { "is": "number" } | { "is": "time" } | { "is": "text" } | { "is": "choice", choices: Array<string>, } | { "is": "anything" } | { "is": "expression" } | { "is": "condition" } | { "is": "amount" } | { "is": "instant" } | { "is": "span" } | { "is": "template" } | { "is": "name", of: NameKind, } | { "is": "pick", choices: Array<string>, } | { "is": "moving" } | { "is": "moving_color" } | { "is": "table", section: string, } | { "is": "layer" } | { "is": "any_table", sections: Array<string>, } | { "is": "timed", section: string, } | { "is": "list", of: Shape, } | { "is": "pair", of: Shape, } | { "is": "tuple", of: Shape, length: number, } | { "is": "map", of: Shape, } | { "is": "one_of", shapes: Array<Shape>, };

export type NameKind = "color" | "ease" | "path" | "font" | "image" | "sound" | "haptic" | "action" | "part" | "moment";

export type Names = {
/**
 * Those that it has or inherits.
 */
files: Array<FileEntry>, images: Array<string>,
/**
 * Roles, and files.
 */
fonts: Array<string>, sounds: Array<string>, haptics: Array<string>, eases: Array<string>,
/**
 * In the pack's own language.
 */
strings: { [key in string]: string },
/**
 * With the effects of the built-in libraries, imported or not.
 */
parts: Array<PartEntry>, };

export type FileEntry = { file: string,
/**
 * The pack that it comes from, when that is not this one.
 */
inherited: string | null, bytes: number, };

export type PartEntry = { name: string, about: string, group: string, params: Array<ParamEntry>, };

export type ParamEntry = { name: string, about: string,
/**
 * As a pack writes it, such as `time` or `color[]`; or else `enum`, `list` or `record`.
 */
type: string, choices: Array<string>, required: boolean, default: Raw | null, min: number | null, max: number | null, };

export type SampleRequest = { eases: Array<string>, colors: Array<string>, };

/**
 * Null stands for one that cannot be read.
 */
export type Samples = {
/**
 * At even steps from 0 to 1.
 */
eases: Array<Array<number> | null>,
/**
 * As CSS.
 */
colors: Array<string | null>, };

export type NewPack = { name: string,
/**
 * A built-in pack to build on. With none, it is empty.
 */
extends: string | null, };

export type GameSummary = {
/**
 * The game shows it too, so that the user can tell that it is theirs.
 */
code: number,
/**
 * The page that it runs in, if it is a web game.
 */
origin: string | null,
/**
 * The id of the pack that it follows.
 */
pack: string, standing: Standing,
/**
 * How many facts it has sent.
 */
sent: number, };

export type Standing = "asking" | "allowed" | "refused";

export type SentFact = {
/**
 * Counts from 1.
 */
number: number, kind: string, data: Raw | null, };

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
