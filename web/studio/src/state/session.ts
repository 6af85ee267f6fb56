/** What is on the stage, all of it worked out from the address. */

import { computed } from '@preact/signals';
import type { SettingsChange } from 'fanfare';
import { type Line, type PreviewOptions, trace, type Trace, type Viewport } from 'fanfare/preview';

import { openPacks } from '../data/packs.js';
import type { Viewing } from '../data/wire.js';
import { isLive, workspace } from '../data/workspace.js';
import { messageOf } from '../format.js';
import { isNarrow } from './layout.js';
import { capture, slotBitmaps } from './pictures.js';
import { option, route, setOptions } from './route.js';
import { isFact, isOpeningViewport, parseScript, writeScript } from './script.js';

export type View = 'landscape' | 'portrait' | 'phone';
export type Ground = 'own' | 'dark' | 'light' | 'clear';

const SCREENS: Record<View, Viewport> = {
  landscape: { width: 1920, height: 1080 },
  portrait: { width: 1080, height: 1920 },
  phone: { width: 390, height: 844, safe: { top: 47, bottom: 34 } },
};
const SILENCE: Trace = { events: [], settled: 0, end: 0, length: 0 };

export const packId = computed(() => route.value.pack ?? '');
export const entryName = computed(() => route.value.example);
export const summary = computed(() => workspace.value?.packs.find(({ id }) => id === packId.value));
export const openPack = computed(() => openPacks.value[packId.value]);
export const entry = computed(() =>
  openPack.value?.entries.find(({ name }) => name === entryName.value),
);
export const isEditable = computed(() => isLive.value && summary.value?.origin === 'folder');

const editSwitch = option('edit');
/** Whether the editor's tools are out. Otherwise the Studio is for looking. */
export const isEditing = computed(
  () => editSwitch.value === 'on' && isEditable.value && !!entry.value?.moment && !isNarrow.value,
);

const ownScript = option('script');
export const isRewritten = computed(() => ownScript.value !== undefined);
const scriptText = computed(() => ownScript.value ?? entry.value?.script ?? '');
const written = computed((): { lines: Line[]; fault?: string } => {
  try {
    return { lines: parseScript(scriptText.value) };
  } catch {
    return { lines: [], fault: 'The script in this address is cut short or damaged.' };
  }
});
export const lines = computed(() => written.value.lines.filter((line) => !isOpeningViewport(line)));

export function setLines(changed: readonly Line[]): void {
  const opening = written.peek().lines.filter(isOpeningViewport);
  setOptions({ script: writeScript([...opening, ...changed]) });
}

const chosenGround = option('ground');
export const ground = computed(
  (): Ground =>
    (['dark', 'light', 'clear'] as const).find((name) => name === chosenGround.value) ?? 'own',
);
export const shownCapture = computed(() => (ground.value === 'own' ? capture.value : undefined));

const chosenView = option('view');
export const view = computed((): View => {
  const chosen = chosenView.value;
  if (chosen === 'landscape' || chosen === 'portrait' || chosen === 'phone') return chosen;
  if (entry.value?.example?.viewer) return 'phone';
  const screen = shownCapture.value?.bitmap ?? written.value.lines.find(isOpeningViewport);
  return screen && screen.height > screen.width ? 'portrait' : 'landscape';
});

export const viewport = computed((): Viewport => {
  const own = shownCapture.value?.bitmap;
  const fits = own && view.value === (own.height > own.width ? 'portrait' : 'landscape');
  return fits ? { width: own.width, height: own.height } : SCREENS[view.value];
});

/** Whether the moment is drawn alone. An example's picture of the game suits only its own shape. */
export const isBare = computed(() => {
  if (ground.value !== 'own') return true;
  const own = written.value.lines.find(isOpeningViewport);
  const isUpright = own ? own.height > own.width : !!entry.value?.example?.viewer;
  const isTurned = isUpright === (view.value === 'landscape');
  return isTurned && !capture.value && !!entry.value?.example?.backdrop;
});

const chosenViewer = option('viewer');
/** The player whose phone it is: by default, the one to whom the first fact is private. */
export const viewer = computed((): string | null => {
  if (view.value !== 'phone') return null;
  const fact = lines.value.find(isFact);
  const field = openPack.value?.info.facts.find(({ name }) => name === fact?.kind)?.private_to;
  const owner = field && (fact?.data as Record<string, string> | undefined)?.[field];
  return chosenViewer.value ?? entry.value?.example?.viewer ?? String(owner || 'Player');
});

const switches = (['motion', 'sound', 'haptics', 'contrast', 'shake', 'locale'] as const).map(
  option,
);
export const settings = computed((): SettingsChange => {
  const [motion, sound, haptics, contrast, shake, locale] = switches.map(({ value }) => value);
  return {
    reduced_motion: motion === 'reduced',
    muted: sound === 'off',
    haptics: haptics !== 'off',
    high_contrast: contrast === 'high',
    shake: shake === 'off' ? 0 : 1,
    ...(locale && { locale }),
  };
});

/** The script as it is played, whatever the switches say. */
const playedScript = computed(() => ({
  example: entry.value?.example?.name,
  script: lines.value,
  viewport: viewport.value,
  viewer: viewer.value,
}));

export type PreviewSetup = PreviewOptions & { script: readonly Line[] };

export const previewSetup = computed((): PreviewSetup => ({
  ...playedScript.value,
  settings: settings.value,
  backdrop: isBare.value ? false : capture.value?.bitmap,
  images: slotBitmaps.value,
  before: false,
}));

/** All that the script does in full motion and with sound, or why it cannot be played. */
export const scriptTrace = computed((): Trace & { fault?: string } => {
  if (!openPack.value || !entry.value) return SILENCE;
  try {
    return { ...trace(openPack.value.pack, playedScript.value), fault: written.value.fault };
  } catch (fault) {
    return { ...SILENCE, fault: messageOf(fault) };
  }
});

export const viewing = computed((): Viewing => ({
  script: writeScript(lines.value),
  viewer: viewer.value,
  portrait: view.value !== 'landscape',
}));
