import type { JSX } from 'preact';
import { useState } from 'preact/hooks';

import { post } from '../data/api.js';
import type { WorkspaceSummary } from '../data/wire.js';
import { workspace } from '../data/workspace.js';
import { title } from '../format.js';
import { time } from '../state/clock.js';
import { tell } from '../state/notice.js';
import { addressOf, route } from '../state/route.js';
import { packId } from '../state/session.js';
import { FormDialog, NameRow } from './form.js';

export function CopyDialog(): JSX.Element {
  const [name, setName] = useState(`my-${packId.value}`);
  const copy = async (): Promise<void> => {
    workspace.value = await post<WorkspaceSummary>(`api/packs/${packId.value}/copy`, { name });
    const options = { ...route.value.options, t: String(Math.round(time.value)) };
    location.hash = addressOf({ ...route.value, pack: name, options });
    tell(`Copied to ${workspace.value.packs.find(({ id }) => id === name)?.path}`);
  };
  return (
    <FormDialog heading="Make my own copy" verb="Copy and open" run={copy}>
      <p class="hint">
        All of {title(packId.value)} goes into a new folder, in the one where you started the
        Studio. Change it here or in any editor.
      </p>
      <NameRow label="Folder" name={name} onChange={setName} />
    </FormDialog>
  );
}
