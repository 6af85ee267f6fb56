/** Where a line may break. Browsers know, but do not tell, so this follows Unicode's main rules. */

import { segmenter } from './language.js';

const WIDE =
  /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}，！？：；]/u;
const UNSPACED = /[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
const OPENING = /\p{Ps}/u;
const CLOSING = /[\p{Pe}\p{Terminal_Punctuation}/]/u;
/** These hold to what they touch, but not across a space. */
const CLINGING = /[\p{Pi}\p{Pf}\p{Pd}\p{Lm}"'…%・\u00a0\u202f\u2060\u00ad]/u;

/** For each of a text's graphemes, whether a line may start with it. */
export function lineBreaks(text: string, graphemes: readonly string[]): boolean[] {
  const words = UNSPACED.test(text) ? [...segmenter('word').segment(text)] : [];
  const starts = new Set(words.map(({ index }) => index));
  let [before, at] = ['', 0];
  return graphemes.map((next) => {
    const mayStart = (UNSPACED.test(next) && starts.has(at)) || mayBreak(before, next);
    [before, at] = [next, at + next.length];
    return mayStart;
  });
}

function mayBreak(before: string, next: string): boolean {
  if (CLOSING.test(next) || OPENING.test(before)) return false;
  if (/[ \n\u200b\u3000\u00ad]/.test(before)) return true;
  if (/[\p{Pd}/…]/u.test(before) && before !== '\u2011') return /\p{L}/u.test(next);
  if (CLINGING.test(next) || /[\p{Pi}\u00a0\u202f\u2060]/u.test(before)) return false;
  return WIDE.test(before) || WIDE.test(next);
}
