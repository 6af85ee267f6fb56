/** What the engine asks of the browser's Unicode and CLDR data, and so carries no tables of. */

/** No regular expression can ask for a character's direction, but it can for its script. */
const ARABIC_KIND = ['Arab', 'Syrc', 'Thaa', 'Rohg'];
const HEBREW_KIND = ['Hebr', 'Nkoo', 'Adlm', 'Mand', 'Samr', 'Mend', 'Yezi', 'Phnx', 'Hung'];

/** The inside of a character class. */
export function scripts(codes: string[], property = 'sc'): string {
  return codes.map((code) => `\\p{${property}=${code}}`).join('');
}

/** In the order of the engine's list: AN, EN, NSM, AL, R, L, ES, ET, CS, WS, BN. */
const BIDI_CLASSES = [
  /[٠-٩٫٬]/u,
  /[0-9۰-۹０-９²³¹]/u,
  /[\p{Mn}\p{Me}]/u,
  new RegExp(`(?!٪)[${scripts(ARABIC_KIND)}ـ؛؟]`, 'u'),
  new RegExp(`[${scripts(HEBREW_KIND)}\u200f]`, 'u'),
  /[\p{L}\p{Mc}\p{Nd}\p{Nl}\p{Co}\u200e]/u,
  /[-+−]/u,
  /[#%٪°±‰\p{Sc}]/u,
  /[,./:،\u00a0\u202f]/u,
  /\p{Zs}/u,
  /[\p{Cc}\p{Cf}]/u,
];

const PLURALS = ['zero', 'one', 'two', 'few', 'many', 'other'];

/** Making any of `Intl`'s objects is slow, so each is kept. */
function kept<T>(make: (key: string) => T): (key: string) => T {
  const made = new Map<string, T>();
  return (key) => {
    if (!made.has(key)) {
      if (made.size > 500) made.clear();
      made.set(key, make(key));
    }
    return made.get(key) as T;
  };
}

export const expand = kept((language) => {
  try {
    return new Intl.Locale(language).maximize().baseName;
  } catch {
    return '';
  }
});

/** For a language that it does not know, a browser would otherwise use its own. */
function orEnglish(language: string): string[] {
  return expand(language) ? [language, 'en'] : ['en'];
}

export function isRightToLeft(language: string): boolean {
  const script = expand(language).split('-')[1] ?? '';
  return [...ARABIC_KIND, ...HEBREW_KIND].includes(script);
}

export function upper(text: string, language: string): string {
  return text.toLocaleUpperCase(orEnglish(language));
}

export function lower(text: string, language: string): string {
  return text.toLocaleLowerCase(orEnglish(language));
}

const numberFormats = [false, undefined].map((useGrouping) =>
  kept((language) => new Intl.NumberFormat(language, { useGrouping })),
);

export function formatNumber(number: number, grouped: boolean, language: string): string {
  const isKnown = expand(language) && Intl.NumberFormat.supportedLocalesOf(language).length > 0;
  return isKnown ? numberFormats[Number(grouped)]!(language).format(number) : '';
}

const pluralRules = [0, 1, 2, 3, 4, 5, 6].map((minimumFractionDigits) =>
  kept((language) => new Intl.PluralRules(orEnglish(language), { minimumFractionDigits })),
);

export function pluralIndex(digits: number, places: number, language: string): number {
  return PLURALS.indexOf(pluralRules[places]!(language).select(digits / 10 ** places));
}

export function bidiIndex(character: number): number {
  const text = String.fromCodePoint(character);
  return BIDI_CLASSES.findIndex((pattern) => pattern.test(text));
}

export const segmenter = kept(
  (granularity) => new Intl.Segmenter('und', { granularity: granularity as 'grapheme' | 'word' }),
);

export function graphemes(text: string): string[] {
  // Making a segmenter takes several milliseconds, and Latin text needs none.
  if (/^[\n -\u024f]*$/.test(text)) return [...text];
  return [...segmenter('grapheme').segment(text)].map(({ segment }) => segment);
}

export function graphemeCount(text: string): number {
  return graphemes(text).length;
}

export function firstGrapheme(text: string): string {
  return graphemes(text)[0] ?? '';
}
