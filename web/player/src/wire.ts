// Written from the Rust types by `cargo xtask generate`.

/** A name. A number is the same as its digits. */
export type Name = string | number | bigint;

/** An id, as an input gives it. */
export type IdParts = { [Part in keyof Id]?: Name };

/**
 * One thing that the game or the player did.
 *
 * In JSON it is a line of a script, with its verb in the field `do` and no need for `at`.
 */
export type Input = { "do": "fact" } & Fact | { "do": "skip" } | { "do": "skip",
/**
 * Its name, which is empty for the main stage.
 */
channel: string, } | { "do": "press" } | { "do": "release" } | { "do": "advance" } | { "do": "activate",
/**
 * The action's id.
 */
action: string, } | { "do": "dismiss" } | { "do": "dismiss",
/**
 * Its name, which is empty for the main stage.
 */
channel: string, } | { "do": "interrupt" } | { "do": "resume" } | { "do": "interrupt",
/**
 * Any name, such as `focus`.
 */
cause: string, } | { "do": "resume",
/**
 * The name that opened it.
 */
cause: string, } | { "do": "cancel" } | { "do": "cancel",
/**
 * Its session, game and round. Any outcome is ignored.
 */
round: IdParts, } | { "do": "settings" } & SettingsChange | { "do": "viewport" } & Viewport | { "do": "move",
/**
 * The point's name.
 */
anchor: string,
/**
 * Stage units from the left.
 */
x: number,
/**
 * Stage units from the top.
 */
y: number,
/**
 * Whether `x` and `y` are in the game's world, and not on the stage.
 */
world?: boolean, } | { "do": "camera" } & WorldCamera | { "do": "look" };

/**
 * A resolved outcome of the game.
 *
 * It serialises to the JSON that every host accepts.
 */
export type Fact = { kind: string, data?: unknown, id?: Name | IdParts, set?: Name, replay?: boolean, };

/**
 * Names one outcome, so that it is presented once. Every part is optional.
 */
export type Id = {
/**
 * An evening's play, or a save file.
 */
session?: string,
/**
 * One game of the session.
 */
game?: string,
/**
 * One round of the game.
 */
round?: string,
/**
 * One outcome of the round. A fact without it is always new.
 */
outcome?: string, };

/**
 * New values for some [`Settings`]; the rest stay as they are.
 */
export type SettingsChange = { muted?: boolean, volume?: number, haptics?: boolean, reduced_motion?: boolean, shake?: number, speed?: number, high_contrast?: boolean, always_skippable?: boolean, locale?: string, };

/**
 * The viewer's preferences, as they now stand. Send a [`SettingsChange`] to change them.
 */
export type Settings = {
/**
 * No sound plays, and the game's music is not ducked. Haptics go on.
 */
muted: boolean,
/**
 * From 0 to 1. The mixer applies it, so the gain of a sound event does not include it.
 */
volume: number,
/**
 * Whether haptic events are sent.
 */
haptics: boolean,
/**
 * Moments open on their settled frame, and nothing moves.
 */
reduced_motion: boolean,
/**
 * From 0, for no shake, to 1. It scales the camera's feedback too.
 */
shake: number,
/**
 * How fast moments on a stage play, from 0.25 to 4. Responses, holds and exits keep their time.
 */
speed: number,
/**
 * Draws with the theme's high-contrast palette.
 */
high_contrast: boolean,
/**
 * Lets the viewer skip a moment at its first sight too.
 */
always_skippable: boolean,
/**
 * A language tag, such as `pt-BR`. The pack's own language, when absent.
 */
locale?: string, };

/**
 * The host's drawing area, in any unit that it likes, such as pixels.
 *
 * The stage is 1920 by 1080 units, or 1080 by 1920 in a viewport that is taller than it is wide.
 * It is scaled to fit inside the safe insets, and centred there.
 */
export type Viewport = { width: number, height: number, safe?: Partial<Insets>, };

/**
 * How much to keep clear at each edge.
 */
export type Insets = { top: number, right: number, bottom: number, left: number, };

/**
 * Where the game's own camera looks. Layers with `world`, and anchors that were moved in the
 * world, are seen through it. Until a game sends one, the world is the stage.
 */
export type WorldCamera = { x: number, y: number, zoom?: number, rotate?: number, unit?: number, y_up?: boolean, };

/**
 * Something that happened. The same inputs give the same events, however often the host polls.
 */
export type Event = {
/**
 * When it was due, which may be before the host polled.
 */
at: number,
/**
 * The id of the outcome that it is about.
 */
id?: Id,
/**
 * The number that sending the outcome's fact returned.
 */
play?: number, } & ({ "event": "decision",
/**
 * Absent when the fact was dropped before any rule matched.
 */
moment: string | null,
/**
 * The moment's level.
 */
level: Level | null,
/**
 * How it is shown. In JSON this is `as`.
 */
as: Form,
/**
 * Why.
 */
reason: Reason,
/**
 * Milliseconds, when it plays live.
 */
duration?: number, } | { "event": "marker",
/**
 * Its name.
 */
name: string,
/**
 * Which copy of a `[[marker]]` this is, from 0. A beat has none.
 */
index?: number, } | { "event": "sound",
/**
 * The sound's name.
 */
name: string,
/**
 * A factor, apart from [`Settings::volume`].
 */
gain: number,
/**
 * Semitones.
 */
pitch: number,
/**
 * From left at -1 to right at 1.
 */
pan: number,
/**
 * Milliseconds by which the sound, with its reverb, has faded to silence.
 */
length?: number, } | { "event": "haptic",
/**
 * The pattern's name.
 */
name: string,
/**
 * The pattern itself.
 */
pulses: Array<Pulse>, } | { "event": "duck",
/**
 * A factor for the music's volume.
 */
gain: number,
/**
 * Milliseconds.
 */
duration: number, } | { "event": "silence" } | { "event": "action",
/**
 * The action's id.
 */
action: string, } | { "event": "ended",
/**
 * The moment's name.
 */
moment: string,
/**
 * What ended it.
 */
how: Ending, } | { "event": "left",
/**
 * The moment's name.
 */
moment: string, } | { "event": "announce",
/**
 * The words, whole.
 */
text: string, } | { "event": "settings" } & Settings | { "event": "rejected",
/**
 * Names the field and the fault.
 */
message: string, } | { "event": "frame",
/**
 * Each string now visible, whole, badges included.
 */
text: Array<string>,
/**
 * The ids of the actions now on offer.
 */
actions: Array<string>,
/**
 * What a screen reader was last told.
 */
announce: string | null,
/**
 * A hash of all that is drawn, in hexadecimal.
 */
digest: string,
/**
 * What the game's camera, clock and objects do.
 */
feedback: Feedback, });

/**
 * How large a moment is, from least to most.
 */
export type Level = "decoration" | "response" | "result" | "highlight" | "signature";

/**
 * How a moment is shown.
 */
export type Form = "live" | "still" | "badge" | "held" | "dropped" | "queued" | "merged";

/**
 * Why the arbiter decided as it did.
 */
export type Reason = "earned" | "cancelled" | "duplicate" | "viewer" | "no-rule" | "interrupted" | "resumed" | "replay" | "set-limit" | "cooldown" | "too-soon" | "outranked" | "coalesced" | "full" | "overflow";

/**
 * What ended a live moment.
 */
export type Ending = "finished" | "skipped" | "superseded" | "cancelled";

/**
 * One stretch of vibration within a haptic pattern.
 */
export type Pulse = {
/**
 * Milliseconds from the start of the pattern.
 */
at: number,
/**
 * Milliseconds.
 */
duration: number,
/**
 * From 0 to 1.
 */
strength: number,
/**
 * From a dull rumble at 0 to a crisp tap at 1.
 */
sharpness: number, };

/**
 * The one answer of every play on show, for the game to apply in each frame.
 *
 * It already follows the pack's caps and the viewer's settings. When nothing plays, it is exactly
 * at rest.
 */
export type Feedback = {
/**
 * How far the game's camera is from where the game put it.
 */
camera: Camera,
/**
 * The speed of the game's clock, from 0 in a hit stop to 1.
 */
time_scale: number,
/**
 * Milliseconds on a clock that loses what hit stops and slow motion take.
 */
game_time: number,
/**
 * The objects that the plays on show name.
 */
targets: Record<string, Target>, };

/**
 * How far the game's camera is from where the game put it. The picture goes the other way.
 */
export type Camera = {
/**
 * Stage units to the right.
 */
x: number,
/**
 * Stage units down.
 */
y: number,
/**
 * Degrees clockwise.
 */
rotate: number,
/**
 * A factor: above 1 is closer.
 */
zoom: number, };

/**
 * What to lay over the pose that the game gives one of its objects.
 */
export type Target = {
/**
 * Stage units to the right.
 */
x: number,
/**
 * Stage units down.
 */
y: number,
/**
 * A factor on its width.
 */
scale_x: number,
/**
 * A factor on its height.
 */
scale_y: number,
/**
 * Degrees clockwise.
 */
rotate: number,
/**
 * A factor on its alpha.
 */
opacity: number,
/**
 * How far to mix it toward `color`, from 0 to 1.
 */
flash: number,
/**
 * The flash's red, green and blue, in sRGB from 0 to 1.
 */
color: [number, number, number], };

/**
 * How one moment's rule met a fact.
 */
export type RuleOutcome = { moment: string, level: Level,
/**
 * The first condition that is not true; none, when the rule matched.
 */
failed: string | null, };

/**
 * A line of a pack's source.
 */
export type Place = {
/**
 * The pack that holds the file: this one's name, or that of one which it extends.
 */
pack: string,
/**
 * Relative to that pack's folder.
 */
file: string, line: number, };

/**
 * What the player prepares when a pack loads.
 */
export type Inventory = { name: string,
/**
 * Names, and the numbers of their files.
 */
fonts: Array<[string, number]>, body_font: string | null, rasters: Array<[string, number]>, sounds: Array<string>,
/**
 * The key of each sprite.
 */
lights: Array<number>, voices: number, };

/**
 * What a pack holds.
 */
export type PackInfo = { name: string, about: string,
/**
 * Milliseconds from the start of one highlight or signature to the next.
 */
spacing: number, moments: Array<MomentInfo>, facts: Array<FactInfo>, examples: Array<ExampleInfo>, ladders: Array<LadderInfo>, sounds: Array<string>, images: Array<string>,
/**
 * Language tags, the pack's own first.
 */
locales: Array<string>, };

/**
 * When a moment is earned, and how it ranks.
 */
export type MomentInfo = { name: string, about: string,
/**
 * The kind of fact that it answers.
 */
fact: string, level: Level, weight: number,
/**
 * Its rule, split at each outermost `&&`.
 */
conditions: Array<string>, actions: Array<string>,
/**
 * Empty for the main stage.
 */
channel: string, first_sight: boolean, modal: boolean, finale: boolean, place?: Place, };

/**
 * A kind of fact.
 */
export type FactInfo = { name: string, about: string, fields: Array<FieldInfo>,
/**
 * The field that names the one player who may see it.
 */
private_to?: string, };

/**
 * A declared field.
 */
export type FieldInfo = { name: string, about: string, type: FieldType,
/**
 * Whether it may be absent although it has no default.
 */
optional: boolean, private: boolean, default?: unknown,
/**
 * Bounds a number, or the length of a list.
 */
min?: number, max?: number, };

/**
 * The type of a field.
 */
export type FieldType = { "is": "bool" } | { "is": "int" } | { "is": "number" } | { "is": "text" } | { "is": "image" } | { "is": "color" } | { "is": "enum", values: Array<string>, } | { "is": "list", of: FieldType, } | { "is": "record", fields: Array<FieldInfo>, };

/**
 * A named script.
 */
export type ExampleInfo = { name: string, about: string,
/**
 * One JSON input a line.
 */
script: string, viewer?: string, backdrop?: string, before?: string, };

/**
 * Moments that rise in length and weight, least first.
 */
export type LadderInfo = { name: string, moments: Array<string>, };

/**
 * All that a script does. Times are in milliseconds.
 */
export type Trace = { events: Array<Event>,
/**
 * The time of the last input, or when the last live moment ends if that is later.
 */
settled: number,
/**
 * When the last hold, exit and badge are over too.
 */
end: number,
/**
 * How long a preview runs: the example's own length, or else a second past `settled`.
 */
length: number, };

/**
 * What a frame has beside its picture.
 */
export type Overlay = {
/**
 * The action, its label, and its left, top, width and height in stage units.
 */
buttons: Array<[string, string, [number, number, number, number]]>,
/**
 * The play, the name and the value.
 */
curves: Array<[number, string, number]>, };

/**
 * Where one copy of a layer is, in the stage's units. Its `parent` is an index into the same list.
 */
export type LayerProbe = { file: string, layer: string | null, parent: number | null, transform: [number, number, number, number, number, number], axes: [number, number, number, number, number, number], pivot: [number, number], bounds: [number, number, number, number] | null, opacity: number, };
