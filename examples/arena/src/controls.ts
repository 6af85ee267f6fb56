/** The keyboard, the mouse and fingers, as one intent. The last to be used has the fox. */

import type { Intent } from './rules/state.js';
import { bearing, distance, plus, polar, type Vector } from './rules/vector.js';

const KEYS: Record<string, Vector> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
  KeyA: { x: -1, y: 0 },
  KeyD: { x: 1, y: 0 },
  KeyW: { x: 0, y: -1 },
  KeyS: { x: 0, y: 1 },
};
const ORIGIN = { x: 0, y: 0 };
/** A dash that is asked for this early still happens. */
const BUFFER_MS = 160;
const TAP_MS = 220;
/** In CSS pixels: how far a finger goes for full speed, and how far a tap may slide. */
const [STICK, SLOP] = [36, 12];

interface Stick {
  id: number;
  from: Vector;
  to: Vector;
  downAt: number;
  hasSlid: boolean;
}

/** Gives a function that reads the intent of a fox at some place. */
export function listen(
  surface: HTMLElement,
  toField: (point: Vector) => Vector,
): (fox: Vector) => Intent {
  const held = new Set<string>();
  let mouse: Vector | undefined;
  let stick: Stick | undefined;
  let dash: { until: number; toward?: Vector } = { until: 0 };
  const askDash = (toward?: Vector): void =>
    void (dash = { until: performance.now() + BUFFER_MS, toward });

  addEventListener('keydown', ({ code, repeat, target }) => {
    const isOnControl = target instanceof Element && target.matches('button, input');
    if (code === 'Space' && !repeat && !isOnControl) askDash();
    if (!(code in KEYS)) return;
    held.add(code);
    mouse = undefined;
  });
  addEventListener('keyup', ({ code }) => held.delete(code));
  addEventListener('blur', () => held.clear());

  surface.addEventListener('pointerdown', ({ pointerType, pointerId: id, x, y }) => {
    if (pointerType === 'mouse') askDash(toField({ x, y }));
    else if (stick) askDash();
    else stick = { id, from: { x, y }, to: { x, y }, downAt: performance.now(), hasSlid: false };
  });
  surface.addEventListener('pointermove', ({ pointerType, pointerId, x, y }) => {
    mouse = pointerType === 'mouse' && held.size === 0 ? toField({ x, y }) : undefined;
    if (stick?.id !== pointerId) return;
    stick.to = { x, y };
    const reach = distance(stick.from, stick.to);
    stick.hasSlid ||= reach > SLOP;
    // The stick's middle trails the finger, so that turning back is quick.
    if (reach > STICK) stick.from = plus(stick.to, polar(bearing(stick.to, stick.from), STICK));
  });
  for (const name of ['pointerup', 'pointercancel'] as const) {
    surface.addEventListener(name, ({ pointerId }) => {
      if (stick?.id !== pointerId) return;
      if (!stick.hasSlid && performance.now() - stick.downAt < TAP_MS) askDash(toField(stick.to));
      stick = undefined;
    });
  }

  const toward = (from: Vector, to: Vector, slack: number, full: number): Vector =>
    polar(bearing(from, to), Math.min(Math.max(distance(from, to) - slack, 0) / full, 1));
  return (fox) => {
    const isDashing = performance.now() < dash.until;
    const keys = [...held].reduce((sum, code) => plus(sum, KEYS[code]!), ORIGIN);
    let move = toward(ORIGIN, keys, 0, 1);
    if (isDashing && dash.toward) move = toward(fox, dash.toward, 0, 1);
    else if (stick) move = toward(stick.from, stick.to, 4, STICK - 4);
    else if (mouse) move = toward(fox, mouse, 20, 90);
    return { move, dash: isDashing };
  };
}
