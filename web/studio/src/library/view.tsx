import type { Line, Preview } from 'fanfare/preview';
import type { JSX, RefObject } from 'preact';

import type { Framing } from './framing.js';
import { Gauge } from './gauge.js';
import type { Item } from './items.js';

interface ViewProps {
  item: Item;
  /** What the preview plays. */
  script: Line[];
  framing: Framing;
  canvas: RefObject<HTMLCanvasElement>;
  preview?: Preview;
}

/** A canvas of the whole stage, cut down to the part that an item draws in. */
export function View({ item, script, framing, canvas, preview }: ViewProps): JSX.Element {
  const { zoom, left, top, isOnlyFelt } = framing;
  const style = { '--zoom': zoom, '--left': left, '--top': top };
  return (
    <span class="poster framed" data-drawn={!!preview} style={style}>
      <canvas ref={canvas} aria-hidden="true" />
      {preview && isOnlyFelt && <Gauge item={item} script={script} preview={preview} />}
    </span>
  );
}

/** The pixels across a canvas that is zoomed within a view of this CSS width. */
export function pixelsAcross(view: number, { zoom }: Framing, most: number): number {
  return Math.round(Math.min(view * zoom * devicePixelRatio, most));
}
