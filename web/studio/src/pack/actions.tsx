import { FolderPlus, Gamepad2, Package } from 'lucide';
import type { JSX } from 'preact';

import { isLive, workspace } from '../data/workspace.js';
import { dialog, isNarrow } from '../state/layout.js';
import { linkTo } from '../state/route.js';
import { entryName, isEditable, summary } from '../state/session.js';
import { Button, Icon } from '../ui/controls.js';
import { chosenPage } from './files.js';

/** The header's ways into the pages of a pack. */
export function PackActions(): JSX.Element | null {
  if (!isLive.value || isNarrow.value) return null;
  const { packs = [], games = [] } = workspace.value ?? {};
  const asking = games.find(({ standing }) => standing === 'asking');
  // The gallery of all packs leads to the only one that can be changed.
  const folders = packs.filter(({ origin }) => origin === 'folder');
  const own = summary.value
    ? isEditable.value && summary.value
    : folders.length === 1 && folders[0];
  return (
    <>
      {asking && chosenPage.value !== 'link' && (
        <a class="button outlined" href={linkTo(asking.pack, undefined, { page: 'link' })}>
          <Icon of={Gamepad2} />A game asks to link
        </a>
      )}
      {entryName.value === undefined && (
        <Button icon={FolderPlus} label="New pack" onClick={() => (dialog.value = 'pack')} />
      )}
      {own && !chosenPage.value && (
        <a class="button outlined" href={linkTo(own.id, undefined, { page: 'moments' })}>
          <Icon of={Package} />
          Pack
        </a>
      )}
    </>
  );
}
