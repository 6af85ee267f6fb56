/** What measuring, breaking and cutting must know about characters. */

import { graphemes, segmenter } from './language.js';

export { graphemes };

const JOINING =
  /[\u0600-\u065f\u066e-\u06ef\u06fa-\u0a7f\u1800-\u18af\ufb50-\ufdff\ufe70-\ufefc\u{1e900}-\u{1e95f}]/u;
const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
const NUMBER = /[-+−×$£€¥]?\p{N}+(?:[-+−×$£€¥.,:/'’\u00a0\u202f٫٬]\p{N}+)*[%٪]?/gu;
const WIDE =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}、。，！？]/u;
const UNSPACED = /[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
const OPENING = /[\p{Ps}\p{Pi}]/u;
const CLOSING = /[\p{Pe}\p{Pf}.,:;!?…、。，！？ー]/u;

export type Direction = 'ltr' | 'rtl';

/** Whether its script joins its letters, by strokes or by a head line. */
export function joins(text: string): boolean {
  return JOINING.test(text);
}

export function isSpace(text: string): boolean {
  return text.trim() === '';
}

/** That of its first letter, if it has one. */
export function directionOf(text: string): Direction | undefined {
  const letter = /\p{L}/u.exec(text)?.[0];
  return letter === undefined ? undefined : RIGHT_TO_LEFT.test(letter) ? 'rtl' : 'ltr';
}

export function hasRightToLeft(text: string): boolean {
  return RIGHT_TO_LEFT.test(text);
}

/** Where the numbers are, with their signs, separators and per cent marks. */
export function numbersIn(text: string): [start: number, end: number][] {
  return [...text.matchAll(NUMBER)].map(({ 0: number, index }) => [index, index + number.length]);
}

/** Splits a line where it may wrap. Each piece keeps the spaces after it. */
export function words(text: string): string[] {
  const starts = UNSPACED.test(text)
    ? [...segmenter('word').segment(text)].map(({ index }) => index)
    : [];
  const pieces: string[] = [];
  let [before, at] = ['', 0];
  for (const next of graphemes(text)) {
    const isUnspacedWord = UNSPACED.test(next) && starts.includes(at);
    if (at === 0 || isUnspacedWord || mayBreak(before, next)) pieces.push(next);
    else pieces[pieces.length - 1] += next;
    [before, at] = [next, at + next.length];
  }
  return pieces;
}

function mayBreak(before: string, next: string): boolean {
  if (isSpace(next) || CLOSING.test(next) || OPENING.test(before)) return false;
  if (/[ \u200b\u3000]/.test(before)) return true;
  return (/[-–—/…]/.test(before) && /\p{L}/u.test(next)) || WIDE.test(before) || WIDE.test(next);
}
