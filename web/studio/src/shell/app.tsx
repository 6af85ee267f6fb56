import { CircleAlert, CircleCheck, SearchX, Unplug } from 'lucide';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';

import { want } from '../data/packs.js';
import { outage, workspace } from '../data/workspace.js';
import { Dialogs } from '../dialogs/dialogs.js';
import { title } from '../format.js';
import { Gallery } from '../gallery/gallery.js';
import { Inspector } from '../inspector/inspector.js';
import { chosenPage } from '../pack/files.js';
import { PackPages } from '../pack/pages.js';
import { Problems } from '../stage/problems.js';
import { Stage } from '../stage/stage.js';
import { Toolbar } from '../stage/toolbar.js';
import { Transport } from '../stage/transport.js';
import { isNarrow } from '../state/layout.js';
import { notice } from '../state/notice.js';
import {
  entry,
  entryName,
  isEditable,
  isEditing,
  packId,
  openPack,
  summary,
} from '../state/session.js';
import { Splitter, timelineShare } from '../timeline/splitter.js';
import { Timeline } from '../timeline/timeline.js';
import { Empty, Icon, Prose } from '../ui/controls.js';
import { PopupHost } from '../ui/popup.js';
import { Header } from './header.js';
import { Sidebar } from './sidebar.js';

export function App(): JSX.Element {
  const [pack, name] = [packId.value, entryName.value];
  useEffect(() => {
    want(pack);
    document.title = [name && title(name), pack, 'Fanfare Studio'].filter(Boolean).join(' · ');
  }, [pack, name]);
  return (
    <>
      <Header />
      {name === undefined && chosenPage.value && isEditable.value ? (
        <PackPages />
      ) : name === undefined && workspace.value ? (
        <Gallery />
      ) : entry.value ? (
        <Workbench />
      ) : (
        <NoMoment />
      )}
      <Notices />
      <Dialogs />
      <PopupHost />
    </>
  );
}

function Workbench(): JSX.Element {
  return (
    <div class="bench" data-editing={isEditing.value}>
      <Sidebar />
      <main style={{ '--timeline': `${timelineShare.value}%` }}>
        <Toolbar />
        <Stage />
        {!isNarrow.value && <Splitter />}
        <Transport />
        {!isNarrow.value && <Timeline />}
      </main>
      <Inspector />
    </div>
  );
}

/** Why there is no moment to show. */
function NoMoment(): JSX.Element {
  const isUnknown = workspace.value && (!summary.value || openPack.value);
  return (
    <main class="absence">
      {summary.value && <Problems pack={summary.value} />}
      {isUnknown && (
        <Empty icon={SearchX} heading="There is no such moment here">
          It may have been renamed, or belong to a pack that is not open.{' '}
          <a href="#/">See the gallery</a>
        </Empty>
      )}
    </main>
  );
}

function Notices(): JSX.Element {
  const shown = outage.value ? { text: outage.value, isFault: true } : notice.value;
  return (
    <div class="notices" role="status">
      {shown && (
        <p key={shown.text} class={shown.isFault ? 'notice fault' : 'notice'}>
          <Icon of={outage.value ? Unplug : shown.isFault ? CircleAlert : CircleCheck} />
          <span>
            <Prose text={shown.text} />
          </span>
        </p>
      )}
    </div>
  );
}
