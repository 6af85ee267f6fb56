import type { JSX } from 'preact';

import { EDITING_SHORTCUTS } from '../edit/shortcuts.js';
import { SHORTCUTS } from '../shell/keys.js';
import { dialog } from '../state/layout.js';
import { isEditing } from '../state/session.js';
import { CopyDialog } from './copy.js';
import { Dialog } from './dialog.js';
import { ExportDialog } from './export.js';
import { MomentDialog } from './moment.js';
import { PackDialog } from './pack.js';

const DIALOGS = {
  export: ExportDialog,
  copy: CopyDialog,
  keys: KeysDialog,
  pack: PackDialog,
  moment: MomentDialog,
};

export function Dialogs(): JSX.Element | null {
  const Open = dialog.value && DIALOGS[dialog.value];
  return Open ? <Open /> : null;
}

function KeysDialog(): JSX.Element {
  return (
    <Dialog heading="Keyboard shortcuts">
      <dl class="shortcuts">
        {[...SHORTCUTS, ...(isEditing.value ? EDITING_SHORTCUTS : [])].map(([keys, does]) => (
          <div key={does}>
            <dt>{does}</dt>
            <dd>
              {keys.map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
