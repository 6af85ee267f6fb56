/** A folder's files in a list, with the chosen one beside it. */

import { Copy, type IconNode, Pencil, Trash2 } from 'lucide';
import type { ComponentChildren, JSX } from 'preact';
import { useRef } from 'preact/hooks';

import { names } from '../data/declarations.js';
import type { FileEntry } from '../data/wire.js';
import { save } from '../edit/changes.js';
import { title } from '../format.js';
import { tell } from '../state/notice.js';
import { Button, Empty } from '../ui/controls.js';
import { askName } from '../ui/prompt.js';
import {
  beside,
  chosenFile,
  filesIn,
  folderOf,
  nameOf,
  namesIn,
  pageLink,
  showFile,
  unused,
} from './files.js';

interface ShelfProps {
  folder: string;
  heading: string;
  icon: IconNode;
  /** What such a file is, for a folder that has none. */
  about: string;
  /** The buttons that add one. */
  adders: ComponentChildren;
  thumbnail?: (file: string) => ComponentChildren;
  /** A button before those that every file has. */
  action?: (file: string) => ComponentChildren;
  onCopy?: (file: string) => void;
  children: (file: string) => ComponentChildren;
}

export function Shelf(props: ShelfProps): JSX.Element {
  const { folder, heading, icon, about, adders, thumbnail, action, onCopy, children } = props;
  const list = useRef<HTMLElement>(null);
  const files = filesIn(folder);
  const open = files.find(({ file }) => file === chosenFile.value) ?? files[0];
  return (
    <div class="shelf">
      <nav aria-label={heading} ref={list} tabIndex={-1}>
        <div class="page-heading">
          <h2>{heading}</h2>
          {adders}
        </div>
        <ul>
          {files.map(({ file, inherited }) => (
            <li key={file}>
              <a
                href={pageLink(folder, file)}
                aria-current={file === open?.file ? 'true' : undefined}
              >
                {thumbnail?.(file)}
                <span>{nameOf(file)}</span>
                {inherited && <span class="tag">{inherited}</span>}
              </a>
            </li>
          ))}
        </ul>
      </nav>
      {open ? (
        <article class="pack-page" key={open.file} aria-label={nameOf(open.file)}>
          <div class="page-heading">
            <h2>{nameOf(open.file)}</h2>
            {action?.(open.file)}
            <FileActions entry={open} onCopy={onCopy} onGone={() => list.current?.focus()} />
          </div>
          <p class="hint">
            <code>{open.file}</code>
            {open.inherited &&
              ` comes from ${title(open.inherited)}. A change copies it into your pack.`}
          </p>
          {children(open.file)}
        </article>
      ) : (
        names.value && (
          <Empty icon={icon} heading={`No ${heading.toLowerCase()} yet`}>
            {about}
          </Empty>
        )
      )}
    </div>
  );
}

function FileActions(props: {
  entry: FileEntry;
  onCopy?: (file: string) => void;
  onGone: () => void;
}): JSX.Element {
  const { file, inherited } = props.entry;
  const [folder, name] = [folderOf(file), nameOf(file)];
  const taken = namesIn(folder);
  const ask = (verb: 'Copy' | 'Rename', button: HTMLElement): void => {
    const op = verb === 'Copy' ? 'copy_file' : 'rename_file';
    askName(button, {
      label: verb === 'Copy' ? 'Name of the copy' : 'New name',
      suggestion: verb === 'Copy' ? unused(name, taken) : name,
      about:
        verb === 'Copy'
          ? undefined
          : folder === 'facts'
            ? 'The pack follows. Your game must send the new name.'
            : 'Whatever names it follows.',
      taken,
      answer: async (answer) => {
        const to = beside(file, answer);
        if (await save(`${verb} ${name}`, () => [{ op, file, to }])) showFile(to);
      },
    });
  };
  const remove = async (): Promise<void> => {
    if (!(await save(`Delete ${name}`, () => [{ op: 'delete_file', file }]))) return;
    tell(`Deleted \`${name}\`. Undo brings it back.`);
    props.onGone();
  };
  const canGo = !inherited || folder === 'moments' || folder === 'examples';
  return (
    <>
      <Button
        iconOnly
        icon={Pencil}
        label="Rename"
        disabled={!!inherited}
        onClick={(button) => ask('Rename', button)}
      />
      <Button
        iconOnly
        icon={Copy}
        label="Copy"
        onClick={(button) => (props.onCopy ? props.onCopy(file) : ask('Copy', button))}
      />
      <Button iconOnly icon={Trash2} label="Delete" disabled={!canGo} onClick={remove} />
    </>
  );
}
