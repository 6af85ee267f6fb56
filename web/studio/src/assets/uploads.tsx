/** Files on their way into the pack, from a drop or from the system's chooser. */

import { Upload } from 'lucide';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';

import { upload } from '../data/transactions.js';
import { showFile } from '../pack/files.js';
import { complain, tell } from '../state/notice.js';
import { openPack, packId } from '../state/session.js';
import { FileButton } from '../ui/controls.js';

export function UploadButton({ noun, accept }: { noun: string; accept: string }): JSX.Element {
  return (
    <FileButton
      icon={Upload}
      label={`Add a ${noun}`}
      accept={accept}
      onPick={(file) => void addFiles([file])}
    />
  );
}

interface Drops {
  isOver: boolean;
  onDragOver: (event: DragEvent) => void;
  onDragLeave: () => void;
  onDrop: (event: DragEvent) => void;
}

/** What an element needs to take files that are dropped on it. */
export function useDrops(): Drops {
  const [isOver, setOver] = useState(false);
  const take = (event: DragEvent): boolean => {
    const hasFiles = !!event.dataTransfer?.types.includes('Files');
    if (hasFiles) event.preventDefault();
    return hasFiles;
  };
  return {
    isOver,
    onDragOver: (event) => setOver(take(event)),
    onDragLeave: () => setOver(false),
    onDrop: (event) => {
      setOver(false);
      if (take(event)) void addFiles([...(event.dataTransfer?.files ?? [])]);
    },
  };
}

/** Where one of the pack's files can be read. */
export function addressOfFile(file: string): string {
  const query = new URLSearchParams({ name: file, revision: openPack.value?.revision ?? '' });
  return `api/packs/${packId.value}/files?${query}`;
}

/** One that is refused does not stop the rest. */
async function addFiles(files: File[]): Promise<void> {
  const [added, faults]: [string[], unknown[]] = [[], []];
  for (const file of files) {
    await upload(file).then(
      (outcome) => added.push(...outcome.files),
      (fault) => faults.push(fault),
    );
  }
  const [first] = added;
  if (first) showFile(first);
  if (faults.length > 0) complain(faults[0]);
  else if (first) tell(`Added ${added.join(', ')}`);
}
