import { Image } from 'lucide';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';

import { changed } from '../edit/slots.js';
import { clamp } from '../format.js';
import { AddToMoment } from '../pack/adding.js';
import { Section } from '../pack/controls.js';
import { nameOf } from '../pack/files.js';
import { Shelf } from '../pack/shelf.js';
import { Row, Toggle } from '../ui/controls.js';
import { addressOfFile, UploadButton } from './uploads.js';

const MOST_CELLS = 64;
const FRAME_MS = 60;

export function PicturesPage(): JSX.Element {
  return (
    <Shelf
      folder="images"
      heading="Pictures"
      icon={Image}
      about="Drop a picture or a sprite sheet here: PNG, JPEG, GIF, WebP or SVG."
      adders={<UploadButton noun="picture" accept=".png,.jpg,.jpeg,.gif,.webp,.apng,.svg" />}
      thumbnail={(file) => (
        <img class="thumbnail" src={addressOfFile(file)} alt="" loading="lazy" />
      )}
    >
      {(file) => <Picture file={file} />}
    </Shelf>
  );
}

function Picture({ file }: { file: string }): JSX.Element {
  const [[columns = 1, rows = 1], setSheet] = useState<number[]>([1, 1]);
  const [isSharp, setSharp] = useState(false);
  const [size, setSize] = useState('');
  const cells = columns * rows;
  const frames = {
    sheet: [columns, rows],
    frame: { to: cells - 1, for: `${cells * FRAME_MS}ms`, ease: 'linear' },
  };
  const layer = changed(
    { image: nameOf(file) },
    { ...(cells > 1 && frames), smooth: isSharp ? false : undefined },
  );
  return (
    <>
      <figure class="picture" data-sharp={isSharp}>
        <div style={{ '--columns': columns, '--rows': rows }} data-cut={cells > 1}>
          <img
            src={addressOfFile(file)}
            alt={nameOf(file)}
            onLoad={({ currentTarget }) =>
              setSize(`${currentTarget.naturalWidth} × ${currentTarget.naturalHeight}`)
            }
          />
        </div>
        <figcaption class="figure">{size}</figcaption>
      </figure>
      <Section
        heading="Use it"
        about="For a sprite sheet, say how it is cut, and the layer plays its cells in turn."
        action={<AddToMoment layer={layer} />}
      >
        <Row label="Sheet">
          {['Columns', 'Rows'].map((label, axis) => (
            <input
              key={label}
              type="number"
              aria-label={label}
              title={label}
              min={1}
              max={MOST_CELLS}
              defaultValue={1}
              onInput={({ currentTarget }) =>
                setSheet(
                  [columns, rows].with(
                    axis,
                    clamp(Math.round(currentTarget.valueAsNumber) || 1, 1, MOST_CELLS),
                  ),
                )
              }
            />
          ))}
        </Row>
        <Row label="Pixel art">
          <Toggle label="Pixel art" isOn={isSharp} onChange={setSharp} />
        </Row>
      </Section>
    </>
  );
}
