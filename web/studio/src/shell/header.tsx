import { CopyPlus, Download, Keyboard, Link, Redo2, Undo2 } from 'lucide';
import type { JSX } from 'preact';

import { isLive, workspace } from '../data/workspace.js';
import { stepHistory } from '../edit/changes.js';
import { title } from '../format.js';
import mark from '../mark.svg';
import { PackActions } from '../pack/actions.js';
import { time } from '../state/clock.js';
import { dialog, isNarrow } from '../state/layout.js';
import { complain, tell } from '../state/notice.js';
import { addressOf, linkTo, route } from '../state/route.js';
import { entry, entryName, isEditable, summary } from '../state/session.js';
import { Button } from '../ui/controls.js';

export function Header(): JSX.Element {
  const [pack, name] = [summary.value, entryName.value];
  const Brand = name === undefined ? 'h1' : 'div';
  return (
    <header class={name === undefined ? 'header' : 'header with-moment'}>
      <Brand class="brand">
        <a href={linkTo()} aria-label="Fanfare Studio">
          <img src={mark} alt="" width="24" height="24" />
          <span>
            Fanfare <span class="quiet">Studio</span>
          </span>
        </a>
      </Brand>
      {name !== undefined && (
        <div class="crumbs">
          {pack && <a href={linkTo(pack.id)}>{title(pack.name)}</a>}
          <h1>{title(name)}</h1>
          <p>{entry.value?.about}</p>
        </div>
      )}
      <div class="header-actions">
        {workspace.value?.live === false && <span class="tag">Review</span>}
        {isEditable.value && <History />}
        <PackActions />
        {entry.value && <Actions />}
      </div>
    </header>
  );
}

function History(): JSX.Element {
  const { undo, redo } = summary.value ?? {};
  return (
    <>
      <Button
        iconOnly
        icon={Undo2}
        label="Undo"
        tip={undo ? `Undo: ${undo}` : undefined}
        disabled={!undo}
        onClick={() => stepHistory('undo')}
      />
      <Button
        iconOnly
        icon={Redo2}
        label="Redo"
        tip={redo ? `Redo: ${redo}` : undefined}
        disabled={!redo}
        onClick={() => stepHistory('redo')}
      />
    </>
  );
}

function Actions(): JSX.Element {
  const [pack, iconOnly] = [summary.value, isNarrow.value];
  return (
    <>
      {!iconOnly && (
        <Button
          iconOnly
          icon={Keyboard}
          label="Keyboard shortcuts"
          onClick={() => (dialog.value = 'keys')}
        />
      )}
      <Button
        iconOnly
        icon={Link}
        label="Copy a link to this frame"
        onClick={() => void copyLink().catch(complain)}
      />
      {isLive.value && pack?.origin === 'builtin' && (
        <Button
          look="outlined"
          iconOnly={iconOnly}
          icon={CopyPlus}
          label="Make my own copy"
          onClick={() => (dialog.value = 'copy')}
        />
      )}
      {isLive.value && (
        <Button
          look="primary"
          iconOnly={iconOnly}
          icon={Download}
          label="Export"
          onClick={() => (dialog.value = 'export')}
        />
      )}
    </>
  );
}

async function copyLink(): Promise<void> {
  const options = { ...route.value.options, t: String(Math.round(time.value)) };
  const link = new URL(addressOf({ ...route.value, options }), location.href).href;
  if (!isSecureContext)
    throw new Error('this page may not use the clipboard: pause, and copy its address');
  await navigator.clipboard.writeText(link);
  tell('Link copied');
}
