/** A pack's fonts, known to the page under names of their own. */

import { FanfareError } from '../error.js';
import { EM, type Font } from '../text/measure.js';

interface Face {
  name: string;
  face: FontFace;
  weight: number;
  capHeight: number;
}

let loaded = 0;

export class Fonts {
  /** The body font first. */
  readonly #faces: Face[] = [];

  async add(name: string, file: Uint8Array): Promise<void> {
    try {
      const metrics = metricsOf(new DataView(file.buffer));
      const weight = String(metrics.weight);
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

/** No browser tells these, so they are read from the tables `head` and `OS/2`. */
function metricsOf(file: DataView): Pick<Face, 'weight' | 'capHeight'> {
  const table = (tag: number): number | undefined => {
    for (let at = 12; at < 12 + 16 * file.getUint16(4); at += 16) {
      if (file.getUint32(at) === tag) return file.getUint32(at + 8);
    }
    return undefined;
  };
  const [head, os2] = [table(0x68656164), table(0x4f532f32)];
  if (head === undefined || os2 === undefined) return { weight: 400, capHeight: 0.7 };
  const cap = file.getUint16(os2) >= 2 ? file.getInt16(os2 + 88) : 0;
  return {
    weight: Math.min(file.getUint16(os2 + 4) || 400, 1000),
    capHeight: cap > 0 ? cap / file.getUint16(head + 18) : 0.7,
  };
}
