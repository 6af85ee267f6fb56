/** What the engine's text layout asks of this browser's fonts. */

import type { Fonts } from '../pack/fonts.js';
import { type Context, newContext } from '../paint/canvas.js';
import type { Run } from '../paint/commands.js';
import { lineBreaks } from './breaks.js';
import { graphemes, scripts } from './language.js';

/** Runs are measured and drawn at this size, and scaled. */
export const EM = 100;

export interface Font {
  css: string;
  /** In ems. */
  capHeight: number;
}

type Face = Pick<Run, 'font' | 'language' | 'isRightToLeft'>;

const encoder = new TextEncoder();
let ruler: Context | undefined;
let joining: RegExp | undefined;

export function useFont(context: Context, fonts: Fonts, face: Face): void {
  // Older browsers take the language from the element, as the font is set.
  if ('lang' in context) context.lang = face.language;
  else if (context.canvas.lang !== face.language) context.canvas.lang = face.language;
  context.font = fonts.get(face.font).css;
  context.direction = face.isRightToLeft ? 'rtl' : 'ltr';
  context.textAlign = 'left';
  context.textBaseline = 'alphabetic';
  context.textRendering = 'geometricPrecision';
}

export class Shaper {
  constructor(private readonly fonts: Fonts) {}

  capHeight(font: string): number {
    return this.fonts.get(font).capHeight;
  }

  /** The advance, and the left, top, right and bottom of the ink. */
  measure(text: string, font: string, language: string, isRightToLeft: boolean): Float64Array {
    ruler ??= newContext(1, 1);
    useFont(ruler, this.fonts, { font, language, isRightToLeft });
    const size = ruler.measureText(text);
    // Browsers round the ink's box, not always outward.
    return Float64Array.of(
      size.width,
      -size.actualBoundingBoxLeft - 1,
      -size.actualBoundingBoxAscent - 1,
      size.actualBoundingBoxRight + 1,
      size.actualBoundingBoxDescent + 1,
    );
  }

  /** For each, its bytes times 8, plus 1 if it may start a line, 2 if it joins, 4 for a digit. */
  graphemes(text: string, joiningScripts: string): Uint32Array {
    const joins = (joining ??= new RegExp(
      `^(?=\\p{Alphabetic})[${scripts(joiningScripts.split(' '), 'scx')}]`,
      'u',
    ));
    const all = graphemes(text);
    const breaks = lineBreaks(text, all);
    return Uint32Array.from(
      all,
      (one, index) =>
        encoder.encode(one).length * 8 +
        Number(breaks[index]) +
        2 * Number(joins.test(one)) +
        4 * Number(/^\p{N}/u.test(one)),
    );
  }
}
