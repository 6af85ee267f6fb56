/** A pack's fonts, known to the page under names of their own. */

import { FanfareError } from '../error.js';
import { EM, type Font } from '../text/shaper.js';

interface Metrics {
  weight: number;
  capHeight: number;
}

interface Face extends Metrics {
  name: string;
  face: FontFace;
}

let loaded = 0;

export class Fonts {
  /** The body font first. */
  readonly #faces: Face[] = [];

  async add(name: string, file: Uint8Array): Promise<void> {
    try {
      const { isVariable, ...metrics } = metricsOf(name, new DataView(file.buffer));
      const weight = isVariable ? '1 1000' : String(metrics.weight);
      const face = new FontFace(`fanfare-${++loaded}`, file.buffer as ArrayBuffer, { weight });
      document.fonts.add(await face.load());
      this.#faces.push({ name, face, ...metrics });
    } catch (cause) {
      const remedy = 'export it again as TrueType or OpenType';
      throw new FanfareError(`this browser refuses the font \`${name}\`: ${remedy}`, { cause });
    }
  }

  /** What it lacks comes from the pack's other fonts, and then from the system's. */
  get(name: string): Font {
    const chosen = this.#faces.find((one) => one.name === name);
    const families = [...(chosen ? [chosen] : []), ...this.#faces].map(({ face }) => face.family);
    return {
      css: `${chosen?.weight ?? 400} ${EM}px ${[...families, 'sans-serif'].join()}`,
      capHeight: chosen?.capHeight ?? 0.7,
    };
  }

  clear(): void {
    for (const { face } of this.#faces.splice(0)) document.fonts.delete(face);
  }
}

/** No browser tells these, so they are read from the tables `head`, `OS/2` and `fvar`. */
function metricsOf(name: string, file: DataView): Metrics & { isVariable: boolean } {
  const table = (tag: number): number | undefined => {
    for (let at = 12; at < 12 + 16 * file.getUint16(4); at += 16) {
      if (file.getUint32(at) === tag) return file.getUint32(at + 8);
    }
    return undefined;
  };
  const [head, os2] = [table(0x68656164), table(0x4f532f32)];
  const isVariable = table(0x66766172) !== undefined;
  if (head === undefined || os2 === undefined) return { isVariable, weight: 400, capHeight: 0.7 };
  const own = file.getUint16(os2 + 4) || 400;
  // As in the CPU painter, a variable font is regular or bolder unless its name gives a weight.
  const asked = Number(/@(\d+)$/.exec(name)?.[1] ?? Math.max(own, 400));
  const cap = file.getUint16(os2) >= 2 ? file.getInt16(os2 + 88) : 0;
  return {
    isVariable,
    weight: Math.min(isVariable ? asked : own, 1000),
    capHeight: cap > 0 ? cap / file.getUint16(head + 18) : 0.7,
  };
}
