/** The public shapes of the `fanfare` entry point. */

import type {
  Ending,
  Event,
  Fact,
  Feedback as FeedbackValues,
  IdParts,
  Input,
  Insets,
  Settings,
  SettingsChange,
  Target,
} from './wire.js';

/** Any kind of fact, with any data. `fanfare build --types` writes a pack's exact ones. */
export type AnyFacts = Record<string, object>;

/** A file: where it is, or its contents. */
export type Source = string | URL | ArrayBuffer | Uint8Array | Response;

/** The address of a built-in pack's bundle, which carries the types of its facts. */
export type PackUrl<Facts> = URL & { readonly facts?: Facts };

/** The facts of all the bundles in a list. */
export type FactsOf<Pieces> = Pieces extends readonly [PackUrl<infer Facts>, ...infer Rest]
  ? Facts & FactsOf<Rest>
  : unknown;

/** Bundles of single moments of one built-in pack, such as `fanfare/packs/juice/hit`. */
export type Pieces = readonly [PackUrl<object>, ...PackUrl<object>[]];

/** A loaded bundle. Any number of stages and previews can share one. */
export interface Pack<Facts = AnyFacts> {
  readonly name: string;
  /** Never set: it carries the types of the pack's facts. */
  readonly facts?: Facts;
  /** Frees it, once the stages and previews that use it are destroyed too. */
  destroy(): void;
}

export interface LoadOptions {
  /** The engine, when it is not `fanfare.wasm` beside this script. The first one to load is kept. */
  wasm?: Source | WebAssembly.Module;
  /** Resolve as soon as it can draw, and make its sounds and light afterwards. For tools. */
  lazy?: boolean;
}

/** A picture for an image slot: its URL, or anything that a canvas can draw. */
export type ImageSource = string | URL | Blob | CanvasImageSource;

/** Somewhere to keep what the engine remembers, such as a save file. */
export interface MemoryStore {
  load(): Uint8Array | null | undefined;
  save(memory: Uint8Array): void;
}

/** What draws the frames: WebGL, or Canvas2D. */
export type Renderer = 'webgl' | 'canvas';

export interface StageOptions extends Pick<LoadOptions, 'wasm'> {
  /** By default WebGL where the browser has a GPU. Canvas2D stands in wherever WebGL cannot draw. */
  renderer?: Renderer | 'auto';
  /** Makes this one player's phone, and not the shared stage. */
  viewer?: string;
  /** `reduced_motion` and `high_contrast` follow the system until you set them. */
  settings?: SettingsChange;
  /** A key of `localStorage`, your own store, or `false` for none. By default, a key for this page. */
  memory?: string | MemoryStore | false;
  /** The game's own context, a node of it to play into, or `false` for no sound. */
  audio?: AudioContext | AudioNode | false;
  /** Pictures for image slots, by name. They are loaded before the stage is returned. */
  images?: Record<string, ImageSource>;
  /** CSS pixels to keep clear at each edge. A stage on `document.body` avoids notches by itself. */
  safe?: Partial<Insets>;
  /** Run on the game's own loop and clock: nothing moves until you call {@link Stage.tick}. */
  manual?: boolean;
  /** Whether holding a pointer on the element, or holding Escape, skips. On by default. */
  longPress?: boolean;
  /** Whether an action's button takes the keyboard's focus as it appears. On by default. */
  autofocus?: boolean;
}

/** A point in stage units: 1920 by 1080, or 1080 by 1920 in portrait. */
export interface Point {
  x: number;
  y: number;
}

/** What every play on show asks of the game's camera, clock and objects, at one time. */
export interface Feedback extends FeedbackValues {
  /** One object's offsets. An object that no play names is at rest. */
  target(name: string): Target;
}

/** The events of one kind, such as `EventOf<'marker'>`. */
export type EventOf<Name extends Event['event']> = Extract<Event, { event: Name }>;

/** What each listener of a stage is given. */
export type StageEvents = { [Name in Event['event']]: EventOf<Name> } & {
  /** Every event of the engine. */
  event: Event;
  /** The stage drew a frame at this time, and its curves have new values. */
  draw: number;
};

/** What became of one fact. Each of its promises resolves, whatever happens, and none rejects. */
export interface Play {
  /** The `play` of its events. */
  readonly number: number;
  /** What the arbiter made of it so far, the winning moment first. */
  readonly decisions: readonly EventOf<'decision'>[];
  /**
   * How its live moment ended, after any wait in a queue. If nothing played live, it is the form
   * that it took.
   */
  readonly ended: Promise<Ending | 'still' | 'badge' | 'held' | 'merged' | 'dropped'>;
  /** Resolves once none of its moments is on show or waiting to be. A badge does not count. */
  readonly left: Promise<void>;
  /** The action that the player chose, or `null` once there can be none. */
  readonly action: Promise<string | null>;
  /** `true` when it has passed that beat, or `false` once it never will. */
  marker(name: string): Promise<boolean>;
  /** The value that one of its curves has now, or `undefined` when it is not showing. */
  curve(name: string): number | undefined;
}

/** A transparent layer that presents a game's outcomes. Once destroyed, it ignores its controls. */
export interface Stage<Facts = AnyFacts> {
  /** The layer itself, which fills the element that it was created on. */
  readonly element: HTMLElement;
  readonly pack: Pack<Facts>;
  readonly settings: Readonly<Settings>;
  /** What draws it now. */
  readonly renderer: Renderer;
  /** The ids of the actions now on offer. */
  readonly actions: readonly string[];

  /**
   * Sends a resolved outcome. Give it an `id`, and it is presented once however often it is sent.
   *
   * @throws FanfareError if the pack does not allow the fact. The message names the field.
   */
  send<Kind extends keyof Facts & string>(
    kind: Kind,
    data: Facts[Kind],
    options?: Omit<Fact, 'kind' | 'data'>,
  ): Play;
  /** Sends a whole fact, such as one from your server. */
  send(fact: Fact): Play;
  /** Gives any input, as a line of a script has it. The methods below are short for this. */
  input(input: Input): void;

  /** Jumps to the settled frame: on every stage, or on one channel. `''` is the main stage. */
  skip(channel?: string): void;
  /** Jumps to the next step of a sequence. */
  advance(): void;
  /** Chooses an action as its button would, for a gamepad or a remote. */
  activate(action: string): void;
  /** Plays the exit of the settled result, and clears it: on every stage, or on one channel. */
  dismiss(channel?: string): void;
  /**
   * A pause opens: nothing is drawn or heard until each has had its {@link resume}. A named cause
   * counts once, however often it is sent.
   */
  interrupt(cause?: string): void;
  resume(cause?: string): void;
  /** Clears all that is shown or held. Given a round, clears that alone and drops its late facts. */
  cancel(round?: IdParts): void;
  /** Changes settings at once, also in the middle of a moment. */
  configure(settings: SettingsChange): void;
  /** Moves a named point that moments can follow. */
  move(anchor: string, to: Point): void;

  /** Listens, and returns a function that stops. A listener may call any method of the stage. */
  on<Name extends keyof StageEvents>(
    name: Name,
    listener: (event: StageEvents[Name]) => void,
  ): () => void;
  /** What the game's camera, clock and objects do now. Ask once in each of the game's frames. */
  feedback(): Feedback;
  /** A curve's value now, from the newest play that has it. */
  curve(name: string): number | undefined;
  /** Stage units for the middle of an element, a pointer event, or CSS pixels within the stage. */
  toStage(where: Element | MouseEvent | Point): Point;
  /** CSS pixels within the stage for a point in stage units. */
  toViewport(point: Point): Point;
  /** Fills an image slot, or empties it. Resolves once the picture has loaded. */
  setImage(slot: string, picture: ImageSource | null): Promise<void>;
  /** What the engine remembers now, to keep in a saved game and give back through `memory`. */
  memory(): Uint8Array;
  /** With the `manual` option, call this each frame with the game's time in milliseconds. */
  tick(now: number): void;
  /** Ends what is playing as `cancelled`, and removes the layer and every listener. */
  destroy(): void;
}
