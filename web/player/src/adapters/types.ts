/** The public shapes that the adapters share. */

import type { Point, Stage, StageOptions } from '../types.js';

/** As for `createStage`, but the game's loop runs the stage. */
export interface GameStageOptions extends Omit<StageOptions, 'manual'> {
  /**
   * The stage units to one of the world's when the camera is not zoomed. With it, world layers grow
   * as the camera closes in. Without it, they keep their size.
   */
  unit?: number;
  /** Draws on a canvas of its own, at the screen's density: for a game that has few pixels. */
  overlay?: boolean;
}

/** A stage that a game's own renderer draws. `Thing` is one of that engine's objects. */
export interface GameStage<Facts, Thing> extends Omit<Stage<Facts>, 'tick'> {
  /** The game's milliseconds in this frame: the real ones, less hit stops and slow motion. */
  readonly delta: number;
  /**
   * Lets moments that name this target move, squash, fade and flash an object. That lasts only while
   * the frame renders, so the game's logic sees its own values. Returns a function that stops.
   */
  bind(target: string, thing: Thing): () => void;
  /** Where an object is on the screen, in stage units: for a fact's position, or for `move`. */
  locate(thing: Thing): Point;
}
