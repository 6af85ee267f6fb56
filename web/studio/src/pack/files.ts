/** A pack's files by their folders, and the addresses of the pages that show them. */

import { names } from '../data/declarations.js';
import type { FileEntry } from '../data/wire.js';
import { linkTo, option } from '../state/route.js';
import { openPack, packId } from '../state/session.js';

export const chosenPage = option('page');
export const chosenFile = option('file');

export function pageLink(page: string, file?: string): string {
  return linkTo(packId.value, undefined, { page, file });
}

export function showFile(file: string): void {
  location.hash = pageLink(folderOf(file), file);
}

/** The address of a moment on the stage, with the editor's tools out. */
export function stageLink(moment: string): string {
  const entries = openPack.value?.entries ?? [];
  const own = entries.filter((entry) => entry.moment?.name === moment);
  const entry = own.find(({ name }) => name === moment) ?? own[0];
  return linkTo(packId.value, entry?.name ?? moment, { edit: 'on' });
}

export function folderOf(file: string): string {
  return file.startsWith('examples/images/') ? 'images' : (file.split('/')[0] ?? '');
}

/** `rooms/hall` for `images/rooms/hall.png`. */
export function nameOf(file: string): string {
  return file.replace(/^(examples\/images|[^/]*)\//, '').replace(/\.[^.]*$/, '');
}

/** The path of a file beside this one, and of the same kind. */
export function beside(file: string, name: string): string {
  const end = file.lastIndexOf('.');
  return file.slice(0, end - nameOf(file).length) + name + file.slice(end);
}

/** The pack's own come first. */
export function filesIn(folder: string): FileEntry[] {
  const all = (names.value?.files ?? []).filter(
    ({ file }) => folderOf(file) === folder && !/\.(license|md|txt)$/i.test(file),
  );
  return all.sort((one, other) => Number(!!one.inherited) - Number(!!other.inherited));
}

export function namesIn(folder: string): string[] {
  return filesIn(folder).map(({ file }) => nameOf(file));
}

/** `ring`, or else `ring-2`, `ring-3` and so on. */
export function unused(name: string, taken: readonly string[]): string {
  const stem = name.replace(/-\d+$/, '');
  for (let count = 2; taken.includes(name); count++) name = `${stem}-${count}`;
  return name;
}
