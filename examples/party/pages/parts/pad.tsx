/** The drawing pad. */

import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';

import type { Stroke } from '../view.js';
import { INKS, LONGEST_STROKE, MOST_POINTS, MOST_STROKES, NIBS, SIDE } from '../wire.js';
import { Button } from './controls.js';
import { Picture } from './sheet.js';

const INK_NAMES = ['Black', 'Red', 'Orange', 'Yellow', 'Green', 'Blue', 'Pink', 'Brown'];
const NIB_NAMES = ['Thin', 'Medium', 'Thick'];
/** A finger's tremor below this would only use up ink. */
const STEP = 6;

type Touch = JSX.TargetedPointerEvent<SVGSVGElement>;
type Props = { strokes: Stroke[]; change: (strokes: Stroke[]) => void };

function pointOf({ currentTarget, clientX, clientY }: Touch): [number, number] {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
    currentTarget.getScreenCTM()!.inverse(),
  );
  const within = (value: number): number => Math.round(Math.min(SIDE, Math.max(0, value)));
  return [within(x), within(y)];
}

const pointsIn = (strokes: Stroke[]): number =>
  strokes.reduce((sum, { points }) => sum + points.length / 2, 0);

/** The share of the limit that is used, by points or by strokes. */
const spent = (strokes: Stroke[]): number =>
  Math.max(pointsIn(strokes) / MOST_POINTS, strokes.length / MOST_STROKES);

export function Pad({ strokes, change }: Props): JSX.Element {
  const [ink, setInk] = useState(0);
  const [nib, setNib] = useState(1);
  /** What Undo brings back after Clear. */
  const [cleared, setCleared] = useState<Stroke[]>([]);
  /** Touches come faster than the page is drawn, so the finger carries the newest strokes. */
  const finger = useRef<{ id: number; strokes: Stroke[] }>();

  const put = (id: number, next: Stroke[]): void => {
    if (spent(next) > 1) return;
    finger.current = { id, strokes: next };
    change(next);
  };
  const press = (touch: Touch): void => {
    // A second finger, or the side of a hand, draws nothing.
    if (!touch.isPrimary || touch.button !== 0) return;
    touch.currentTarget.setPointerCapture(touch.pointerId);
    put(touch.pointerId, [...strokes, { ink, nib, points: pointOf(touch) }]);
  };
  const move = (touch: Touch): void => {
    if (finger.current?.id !== touch.pointerId) return;
    const drawn = finger.current.strokes;
    const last = drawn.at(-1)!;
    const [from, to] = [last.points.slice(-2), pointOf(touch)];
    if (Math.hypot(to[0] - from[0]!, to[1] - from[1]!) < STEP) return;
    const isFull = last.points.length / 2 >= LONGEST_STROKE;
    const points = [...(isFull ? from : last.points), ...to];
    put(touch.pointerId, [...(isFull ? drawn : drawn.slice(0, -1)), { ...last, points }]);
  };
  const lift = ({ pointerId }: Touch): void => {
    if (finger.current?.id === pointerId) finger.current = undefined;
  };
  const undo = (): void => {
    change(strokes.length > 0 ? strokes.slice(0, -1) : cleared);
    if (strokes.length === 0) setCleared([]);
  };
  const clear = (): void => {
    setCleared(strokes);
    change([]);
  };
  const left = Math.ceil(100 * (1 - spent(strokes)));
  return (
    <div class="pad">
      <span class="card paper">
        <Picture
          strokes={strokes}
          aria-label="Drawing pad"
          onPointerDown={press}
          onPointerMove={move}
          onPointerUp={lift}
          onPointerCancel={lift}
        />
        {left <= 50 && (
          <span class="tag">{left > 0 ? `${left}% of the ink left` : 'Out of ink'}</span>
        )}
      </span>
      <div class="inks" role="group" aria-label="Colour">
        {INKS.map((background, at) => (
          <button
            aria-label={INK_NAMES[at]}
            aria-pressed={at === ink}
            style={{ background }}
            onClick={() => setInk(at)}
          />
        ))}
      </div>
      <div class="tools">
        {NIBS.map((width, at) => (
          <button
            class="toggle nib"
            aria-label={NIB_NAMES[at]}
            aria-pressed={at === nib}
            onClick={() => setNib(at)}
          >
            <i style={{ width: `${0.2 + width / 32}rem` }} />
          </button>
        ))}
        <Button look="toggle" disabled={strokes.length + cleared.length === 0} does={undo}>
          Undo
        </Button>
        <Button look="toggle" disabled={strokes.length === 0} does={clear}>
          Clear
        </Button>
      </div>
    </div>
  );
}
