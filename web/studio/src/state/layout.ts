/** Which panel and dialog are open. */

import { computed, signal } from '@preact/signals';

import { isLive } from '../data/workspace.js';
import { complain } from './notice.js';

export type Tab = 'timeline' | 'fact' | 'arbiter' | 'design' | 'check';

/** The same width as in the style sheets. */
const narrowScreen = matchMedia('(max-width: 860px)');
export const isNarrow = signal(narrowScreen.matches);
narrowScreen.addEventListener('change', ({ matches }) => (isNarrow.value = matches));

/** On a narrow screen the timeline is a tab too. */
export const tabs = computed((): Tab[] => [
  ...(isNarrow.value ? (['timeline'] as const) : []),
  'fact',
  'arbiter',
  ...(isLive.value ? (['design', 'check'] as const) : []),
]);

export const chosenTab = signal<Tab>('timeline');
export const tab = computed(() =>
  tabs.value.includes(chosenTab.value) ? chosenTab.value : 'fact',
);

export const dialog = signal<'export' | 'copy' | 'keys' | 'pack' | 'moment'>();

export function toggleFullScreen(): void {
  if (document.fullscreenElement) void document.exitFullscreen();
  else if (document.fullscreenEnabled)
    document.querySelector('.stage')?.requestFullscreen().catch(complain);
}
