import { Music, Play } from 'lucide';
import type { JSX } from 'preact';

import { grammar } from '../data/declarations.js';
import { sourceOf } from '../data/documents.js';
import { audition } from '../edit/audition.js';
import { tableOf } from '../edit/slots.js';
import { Form } from '../inspector/keys/form.js';
import { Help } from '../inspector/keys/line.js';
import { AddToMoment } from '../pack/adding.js';
import { NewFile } from '../pack/controls.js';
import { nameOf } from '../pack/files.js';
import { Shelf } from '../pack/shelf.js';
import { openPack } from '../state/session.js';
import { Button } from '../ui/controls.js';
import { UploadButton } from './uploads.js';

const CHIME = { voice: [{ wave: 'triangle', notes: 'C5 G5', step: '90ms', decay: '400ms' }] };

export function SoundsPage(): JSX.Element {
  // An inherited sound is in the bundle only once something plays it.
  const canBeHeard = (file: string): boolean =>
    !!openPack.value?.info.sounds.includes(nameOf(file));
  return (
    <Shelf
      folder="sounds"
      heading="Sounds"
      icon={Music}
      about="Drop a WAV, MP3, Ogg Vorbis or FLAC file here, or start a recipe."
      adders={
        <>
          <UploadButton noun="sound" accept=".wav,.mp3,.ogg,.flac" />
          <NewFile folder="sounds" noun="recipe" value={() => CHIME} />
        </>
      }
      action={(file) => (
        <>
          {canBeHeard(file) && (
            <Button
              look="outlined"
              icon={Play}
              label="Listen"
              onClick={() => audition(nameOf(file))}
            />
          )}
          <AddToMoment sound={{ play: nameOf(file) }} />
        </>
      )}
    >
      {(file) =>
        sourceOf(file) && (
          <>
            <Form slot={tableOf({ file, path: [] })} keys={grammar.value?.files.sound ?? ''} />
            <Help />
          </>
        )
      }
    </Shelf>
  );
}
