import type { JSX } from 'preact';
import { useState } from 'preact/hooks';

import { post } from '../data/api.js';
import type { NewPack, WorkspaceSummary } from '../data/wire.js';
import { workspace } from '../data/workspace.js';
import { title } from '../format.js';
import { tell } from '../state/notice.js';
import { linkTo } from '../state/route.js';
import { Row, Select } from '../ui/controls.js';
import { FormDialog, NameRow } from './form.js';
import { askForMoment } from './moment.js';

export function PackDialog(): JSX.Element {
  const [name, setName] = useState('my-pack');
  const [parent, setParent] = useState('');
  const create = async (): Promise<void> => {
    const pack: NewPack = { name, extends: parent || null };
    workspace.value = await post<WorkspaceSummary>('api/packs', pack);
    location.hash = linkTo(name, undefined, { page: 'moments' });
    tell(`Made ${workspace.value.packs.find(({ id }) => id === name)?.path}`);
    if (!parent) askForMoment();
  };
  const builtin = (workspace.value?.builtin ?? []).map((id) => ({ id, label: title(id) }));
  return (
    <FormDialog heading="New pack" verb="Create" run={create}>
      <p class="hint">It goes into a new folder, in the one where you started the Studio.</p>
      <NameRow label="Folder" name={name} onChange={setName} />
      <Row label="Builds on">
        <Select
          label="Builds on"
          value={parent}
          choices={[{ id: '', label: 'Nothing: a blank pack' }, ...builtin]}
          onChange={setParent}
        />
      </Row>
    </FormDialog>
  );
}
