/** What moments ask of the game's camera, clock and objects. */

import type { Screen } from '../../wasm/bindings.js';
import { fromJson } from '../engine.js';
import type { Feedback } from '../types.js';
import type { Feedback as Values, Target } from '../wire.js';

/** With no screen, all is at rest and the game's clock is the host's. */
export function readFeedback(screen: Pick<Screen, 'feedback'> | undefined, now = 0): Feedback {
  const values: Values = screen
    ? fromJson(screen.feedback())
    : { camera: { x: 0, y: 0, rotate: 0, zoom: 1 }, time_scale: 1, game_time: now, targets: {} };
  // A name comes from a fact, and may be `constructor`.
  const target = (name: string): Target =>
    Object.hasOwn(values.targets, name) ? values.targets[name]! : atRest();
  return { ...values, target };
}

function atRest(): Target {
  return { x: 0, y: 0, scale_x: 1, scale_y: 1, rotate: 0, opacity: 1, flash: 0, color: [1, 1, 1] };
}
