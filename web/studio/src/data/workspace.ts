/** The open packs, kept up with the server. */

import { computed, signal } from '@preact/signals';

import { messageOf } from '../format.js';
import { get, sleep } from './api.js';
import type { WorkspaceSummary } from './wire.js';

const RETRY_MS = 2000;

export const workspace = signal<WorkspaceSummary>();
/** Why the workspace cannot be read now. */
export const outage = signal<string>();
export const isLive = computed(() => workspace.value?.live ?? false);

export async function followWorkspace(): Promise<void> {
  do {
    const known = outage.value ? undefined : workspace.value;
    const path = known ? `api/news?since=${known.change}` : 'data/studio.json';
    try {
      const news = await get<WorkspaceSummary>(path, { cache: 'no-cache' });
      if (JSON.stringify(news) !== JSON.stringify(known)) workspace.value = news;
      outage.value = undefined;
    } catch (fault) {
      outage.value =
        location.protocol === 'file:'
          ? 'A review site needs a web server: browsers do not let a page read files beside it.'
          : messageOf(fault);
      await sleep(RETRY_MS);
    }
  } while (workspace.value?.live !== false);
}
