/** Strokes: how they are traced, sent and saved. */

import type { ChainLink, Command, Stroke } from './view.js';
import { INKS, NIBS, PIECE, SIDE } from './wire.js';

/** An SVG path that curves through the middle of each step, as the engine draws it. */
export function trace({ points }: Stroke): string {
  const pair = (at: number): string => `${points[at]} ${points[at + 1]}`;
  const middle = (at: number): number => (points[at]! + points[at + 2]!) / 2;
  let path = `M${pair(0)}`;
  for (let at = 2; at < points.length - 2; at += 2) {
    path += `Q${pair(at)} ${middle(at)} ${middle(at + 1)}`;
  }
  // The last step gives a dot some length, without which a canvas draws nothing.
  return `${path}L${pair(points.length - 2)}h.01`;
}

/** The commands that hand a drawing in, each within the room's limit on a message. */
export function inPieces(strokes: Stroke[]): Command[] {
  const numbers = strokes.flatMap(({ ink, nib, points }) => [
    ink,
    nib,
    points.length / 2,
    ...points,
  ]);
  const commands: Command[] = [];
  for (let from = 0; from < numbers.length; from += PIECE) {
    commands.push({ do: 'piece', from, numbers: numbers.slice(from, from + PIECE) });
  }
  return [...commands, { do: 'drawing', length: numbers.length }];
}

/** Breaks between words, and inside one that is too wide for a line. */
function wrap(pen: CanvasRenderingContext2D, text: string, width: number): string[] {
  const fits = (line: string): boolean => pen.measureText(line).width <= width;
  const lines = [''];
  for (const word of text.split(/(?= )/)) {
    const letters = [...new Intl.Segmenter().segment(word)].map(({ segment }) => segment);
    for (const part of fits(word) ? [word] : letters) {
      if (fits(lines.at(-1) + part)) lines[lines.length - 1] += part;
      else lines.push(part.trimStart());
    }
  }
  return lines;
}

function paintLink(
  pen: CanvasRenderingContext2D,
  { author, content }: ChainLink,
  at: number,
): void {
  pen.fillStyle = '#ffd84d';
  pen.fillText(`${at + 1}. ${author}`, SIDE / 2, SIDE + 50, SIDE);
  pen.fillStyle = '#fff8ea';
  pen.beginPath();
  pen.roundRect(0, 0, SIDE, SIDE, 30);
  pen.fill();
  pen.clip();
  if ('words' in content) {
    const lines = wrap(pen, content.words, SIDE - 60);
    const step = Math.min(60, SIDE / (lines.length + 1));
    pen.fillStyle = INKS[0]!;
    lines.forEach((line, row) =>
      pen.fillText(line, SIDE / 2, SIDE / 2 + (row - (lines.length - 1) / 2) * step),
    );
    return;
  }
  for (const stroke of content.strokes) {
    pen.strokeStyle = INKS[stroke.ink]!;
    pen.lineWidth = NIBS[stroke.nib]!;
    pen.stroke(new Path2D(trace(stroke)));
  }
}

/** Downloads a chain as one PNG. */
export function savePicture(links: ChainLink[]): void {
  const [gap, columns] = [50, links.length === 4 ? 2 : Math.min(3, links.length)];
  const [across, down] = [SIDE + gap, SIDE + 2 * gap];
  const canvas = document.createElement('canvas');
  canvas.width = columns * across + gap;
  canvas.height = Math.ceil(links.length / columns) * down + gap;
  const pen = canvas.getContext('2d')!;
  pen.fillStyle = '#0a3c5c';
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.font = '52px "Lilita One", sans-serif';
  pen.textAlign = 'center';
  pen.textBaseline = 'middle';
  pen.lineCap = pen.lineJoin = 'round';
  links.forEach((link, at) => {
    pen.save();
    pen.translate(gap + (at % columns) * across, gap + Math.floor(at / columns) * down);
    paintLink(pen, link, at);
    pen.restore();
  });
  const anchor = document.createElement('a');
  Object.assign(anchor, { href: canvas.toDataURL(), download: 'relay-chain.png' }).click();
}
