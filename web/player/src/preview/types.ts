/** The public shapes of the `fanfare/preview` entry point. */

import type { Feedback, Pack, ImageSource, Renderer } from '../types.js';
import type { Event, Input, SettingsChange, Trace, Viewport } from '../wire.js';

/** An input, and its time in milliseconds. */
export type Line = Input & { at: number };

export interface PreviewOptions {
  /** One of the pack's examples: its script, viewer, backdrop, taps and crops. */
  example?: string;
  /** Inputs in time order, or one JSON object a line. It replaces the example's script. */
  script?: string | readonly Line[];
  settings?: SettingsChange;
  /** The shape of the screen, 1920 by 1080 by default. The canvas takes its aspect ratio. */
  viewport?: Viewport;
  /** The player whose phone this is. `null` is the shared stage, whatever the example says. */
  viewer?: string | null;
  /** Your own picture of the game, in place of the example's. `false` draws the moment alone. */
  backdrop?: ImageSource | false;
  /** Shows the game as it is without the moment, in silence. */
  before?: boolean;
  /** Pictures for image slots, by name. */
  images?: Record<string, ImageSource>;
  /** Milliseconds that it runs for, in place of the script's own length. */
  length?: number;
  /** The canvas's width in pixels. By default it follows its CSS width and the screen's density. */
  width?: number;
  /** Canvas2D by default, as a page can have few WebGL canvases. Read once, at creation. */
  renderer?: Renderer;
  /** A context, a node to play into, or `false` for no sound or vibration. Read once, at creation. */
  audio?: AudioContext | AudioNode | false;
}

/** What each listener of a preview is given. */
export interface PreviewEvents {
  /** The playhead moved. Seek other previews to it, and they run on one clock. */
  time: number;
  /** It started or stopped playing. */
  playing: boolean;
  /** Playing passed this event. Seeking passes none. */
  event: Event;
}

/** A script on a canvas, at any time of your choosing. Times are in milliseconds. */
export interface Preview {
  readonly canvas: HTMLCanvasElement;
  readonly pack: Pack<unknown>;
  /** All that the script does, and how long it runs. */
  readonly trace: Trace;
  readonly time: number;
  readonly playing: boolean;
  /** The speed of picture and sound, from 0.05 to 4. Slow sound is lower, as on a tape. */
  rate: number;
  /** Whether playing starts again at `trace.length`, or stops there. */
  loop: boolean;
  /** Resolves once the pictures and sounds that the present options need are loaded, and drawn. */
  readonly ready: Promise<void>;

  /** What the game's camera, clock and objects do at the playhead. */
  feedback(): Feedback;
  /** Draws that time at once. While it plays, sound goes on from there. */
  seek(time: number): void;
  /** Seeks, and plays a short piece of the sound there. */
  scrub(time: number): void;
  /** Plays on, with any sound that is already under way. At the end, plays from the start. */
  play(): void;
  pause(): void;
  /**
   * Changes some options, or the pack, and keeps the playhead. `undefined` restores a default.
   *
   * @throws FanfareError for a faulty script or an unknown example, and then nothing changes.
   */
  update(changes: PreviewOptions & { pack?: Pack<unknown> }): void;
  /** Listens, and returns a function that stops. */
  on<Name extends keyof PreviewEvents>(
    name: Name,
    listener: (event: PreviewEvents[Name]) => void,
  ): () => void;
  /** Stops, and frees all that it holds. The canvas keeps its last picture. */
  destroy(): void;
}
