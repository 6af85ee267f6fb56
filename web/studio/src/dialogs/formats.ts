/** What can be exported, and the request that asks the server for it. */

import { request } from '../data/api.js';
import type { ExportRequest } from '../data/wire.js';
import { time } from '../state/clock.js';
import { slots } from '../state/pictures.js';
import { writeScript } from '../state/script.js';
import {
  entry,
  ground,
  isBare,
  lines,
  settings,
  shownCapture,
  viewing,
  viewport,
} from '../state/session.js';

/** The engine's name for the slot that holds the user's capture. */
const CAPTURE_SLOT = ':capture';
/** As `.screen` has them in the style sheet. */
const GROUNDS: Record<'dark' | 'light', [number, number, number]> = {
  dark: [11, 12, 16],
  light: [236, 238, 243],
};

export interface Format {
  label: string;
  about: string;
  ending: string;
  hasPicture?: boolean;
  hasAlpha?: boolean;
  /** The first is the usual one. */
  rates?: number[];
  sheet?: boolean;
}

const VIDEO = { hasPicture: true, rates: [60, 30, 24] };

export const FORMATS: [Format, ...Format[]] = [
  { label: 'MP4', about: 'Video with sound', ending: '.mp4', ...VIDEO },
  { label: 'WebM', about: 'Video with alpha', ending: '.webm', hasAlpha: true, ...VIDEO },
  { label: 'ProRes', about: 'For video editors', ending: '.mov', hasAlpha: true, ...VIDEO },
  { label: 'GIF', about: 'A silent loop', ending: '.gif', hasPicture: true, rates: [25, 50] },
  { label: 'PNG', about: 'This frame', ending: '.png', hasPicture: true, hasAlpha: true },
  { label: 'Sheet', about: 'Every beat', ending: '.png', hasPicture: true, sheet: true },
  { label: 'WAV', about: 'The sound', ending: '.wav' },
  { label: 'AHAP', about: 'Apple haptics', ending: '.ahap' },
  { label: 'Waveform', about: 'Android haptics', ending: '.android.json' },
];

export interface Choices {
  format: Format;
  /** Pixels along the longer side. */
  side: number;
  fps?: number;
  isTransparent: boolean;
  isBefore: boolean;
}

/** The stage's shape at that size. Even sides suit every format. */
export function sizeFor(side: number): [number, number] {
  const { width, height } = viewport.value;
  const scaled = (length: number): number =>
    2 * Math.max(Math.round((length * side) / Math.max(width, height) / 2), 1);
  return [scaled(width), scaled(height)];
}

/** Sends the user's pictures, and gives the request for what is on the stage now. */
export async function prepareRequest({
  format,
  side,
  fps,
  isTransparent,
  isBefore,
}: Choices): Promise<ExportRequest> {
  const script = writeScript(lines.value);
  const pictures = Object.entries(slots.value).filter(([name]) =>
    script.includes(JSON.stringify(name)),
  );
  if (shownCapture.value) pictures.push([CAPTURE_SLOT, shownCapture.value]);
  for (const [name, { file }] of pictures) {
    await request(`api/pictures?name=${encodeURIComponent(name)}`, { method: 'PUT', body: file });
  }
  return {
    ending: format.ending,
    sheet: !!format.sheet,
    viewing: viewing.value,
    example: entry.value?.example?.name,
    // The switch for sound spares the room, and should not empty a file.
    settings: { do: 'settings', ...settings.value, muted: false, haptics: true },
    size: sizeFor(side).join('x'),
    fps,
    at: format.label === 'PNG' ? time.value : undefined,
    ground:
      isTransparent && format.hasAlpha
        ? undefined
        : GROUNDS[ground.value === 'light' ? 'light' : 'dark'],
    bare: isBare.value,
    before: isBefore && !!format.hasPicture,
    pictures: pictures.map(([name]) => name),
  };
}
