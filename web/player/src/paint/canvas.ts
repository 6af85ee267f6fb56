/** Canvases off the screen, and spare ones to work on. */

export type Context = CanvasRenderingContext2D;

/** The part of a canvas that is in use, from its top left. */
export interface Sheet {
  context: Context;
  width: number;
  height: number;
}

export function newContext(
  width: number,
  height: number,
  settings?: CanvasRenderingContext2DSettings,
): Context {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  return canvas.getContext('2d', settings)!;
}

/** Clears room on an old canvas, which grows if it must, or on a new one. */
export function clearSheet(old: Context | undefined, width: number, height: number): Sheet {
  const context = old ?? newContext(width, height);
  const { canvas } = context;
  if (canvas.width < width || canvas.height < height) {
    canvas.width = Math.max(canvas.width, width + 32);
    canvas.height = Math.max(canvas.height, height + 32);
  }
  reset(context);
  // Filtering reads a little beyond the part in use.
  context.clearRect(0, 0, width + 2, height + 2);
  return { context, width, height };
}

export function reset(context: Context): void {
  context.resetTransform();
  context.globalAlpha = 1;
  context.globalCompositeOperation = 'source-over';
  context.imageSmoothingQuality = 'low';
  context.miterLimit = 4;
}

/** Lets `use` draw on a sheet and nowhere else on its canvas. */
export function within(sheet: Sheet, use: (sheet: Sheet) => void): void {
  const { context } = sheet;
  reset(context);
  context.save();
  context.beginPath();
  context.rect(0, 0, sheet.width, sheet.height);
  context.clip();
  try {
    use(sheet);
  } finally {
    context.restore();
  }
}

const spares: Context[] = [];

/** Lends a clear sheet of that size. */
export function borrow(size: Omit<Sheet, 'context'>, use: (spare: Sheet) => void): void {
  const spare = clearSheet(spares.pop(), size.width, size.height);
  within(spare, use);
  spares.push(spare.context);
}

export function dropSpares(): void {
  spares.length = 0;
}

/** Draws a whole sheet, or a plain colour, on another. */
export function lay(
  { context, width, height }: Sheet,
  source: Sheet | string,
  operation: GlobalCompositeOperation = 'source-over',
  { alpha = 1, x = 0, y = 0 } = {},
): void {
  context.globalCompositeOperation = operation;
  context.globalAlpha = alpha;
  if (typeof source === 'string') {
    context.fillStyle = source;
    context.fillRect(0, 0, width, height);
  } else {
    context.drawImage(source.context.canvas, 0, 0, width, height, x, y, width, height);
  }
}

/** A colour from its 24 bits and its alpha. */
export function css(rgb: number, alpha = 1): string {
  return `rgba(${rgb >> 16},${(rgb >> 8) & 255},${rgb & 255},${alpha})`;
}

/** The share of the whole from `start` to `end` in 255ths, so that shares add up to opaque. */
export function share(start: number, end: number): number {
  return (Math.round(255 * end) - Math.round(255 * start)) / 255;
}
