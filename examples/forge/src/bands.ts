/** The game's own rules: what a strike makes. */

/** Best first. `within` is how far from the middle the needle may be, where 1 is either end. */
export const BANDS = [
  { band: 'legendary', within: 0.045, color: 0xffd45e, item: 'Dawnbreaker', art: 'dawnbreaker' },
  { band: 'masterwork', within: 0.15, color: 0xb07cf2, item: 'Warden’s Helm', art: 'helm' },
  { band: 'fine', within: 0.36, color: 0x56a8e8, item: 'Bearded Axe', art: 'axe' },
  { band: 'common', within: 0.68, color: 0x8f9a8a, item: 'Tavern Tankard', art: 'tankard' },
  { band: 'crude', within: 1, color: 0x6b4c3b, item: 'Bent Shiv', art: 'shiv' },
] as const;

export type Result = (typeof BANDS)[number];

export function resultAt(needle: number): Result {
  return BANDS.find(({ within }) => Math.abs(needle) <= within) ?? BANDS[4];
}
