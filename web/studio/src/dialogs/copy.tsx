import type { JSX } from 'preact';
import { useState } from 'preact/hooks';

import { post } from '../data/api.js';
import type { WorkspaceSummary } from '../data/wire.js';
import { workspace } from '../data/workspace.js';
import { messageOf, title } from '../format.js';
import { time } from '../state/clock.js';
import { dialog } from '../state/layout.js';
import { tell } from '../state/notice.js';
import { addressOf, route } from '../state/route.js';
import { packId } from '../state/session.js';
import { Button, Prose, Row } from '../ui/controls.js';
import { Dialog } from './dialog.js';

export function CopyDialog(): JSX.Element {
  const [name, setName] = useState(`my-${packId.value}`);
  const [fault, setFault] = useState<string>();
  const [isBusy, setBusy] = useState(false);
  const copy = async (): Promise<void> => {
    setBusy(true);
    try {
      workspace.value = await post<WorkspaceSummary>(`api/packs/${packId.value}/copy`, { name });
      const options = { ...route.value.options, t: String(Math.round(time.value)) };
      location.hash = addressOf({ ...route.value, pack: name, options });
      dialog.value = undefined;
      tell(`Copied to ${workspace.value.packs.find(({ id }) => id === name)?.path}`);
    } catch (refusal) {
      setFault(messageOf(refusal));
      setBusy(false);
    }
  };
  return (
    <Dialog heading="Make my own copy" onSubmit={() => void copy()}>
      <p class="hint">
        All of {title(packId.value)} goes into a new folder, in the one where you started the
        Studio. Change it here or in any editor.
      </p>
      <Row label="Folder">
        <input
          type="text"
          aria-label="Folder"
          required
          spellcheck={false}
          value={name}
          onInput={(event) => setName(event.currentTarget.value)}
        />
      </Row>
      {fault && (
        <p class="callout fault" role="alert">
          <Prose text={fault} />
        </p>
      )}
      <div class="dialog-actions">
        <Button submits look="primary" label="Copy and open" disabled={isBusy} />
      </div>
    </Dialog>
  );
}
