import { Type } from 'lucide';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';

import { request } from '../data/api.js';
import { sourceOf, valueAt } from '../data/documents.js';
import { save } from '../edit/changes.js';
import { AddToMoment } from '../pack/adding.js';
import { Section } from '../pack/controls.js';
import { nameOf } from '../pack/files.js';
import { Shelf } from '../pack/shelf.js';
import { complain } from '../state/notice.js';
import { Row, Toggle } from '../ui/controls.js';
import { addressOfFile, UploadButton } from './uploads.js';

const ROLES = { display: 'Headlines', body: 'Other text' };

let loaded = 0;

export function FontsPage(): JSX.Element {
  return (
    <Shelf
      folder="fonts"
      heading="Fonts"
      icon={Type}
      about="Drop a TTF, OTF, WOFF or WOFF2 file here."
      adders={<UploadButton noun="font" accept=".ttf,.otf,.woff,.woff2" />}
      action={(file) => <AddToMoment layer={{ text: 'Text', font: nameOf(file), size: 120 }} />}
    >
      {(file) => <Font file={file} />}
    </Shelf>
  );
}

function Font({ file }: { file: string }): JSX.Element {
  const [family, setFamily] = useState<string>();
  useEffect(() => {
    const loading = request(addressOfFile(file)).then(async (response) => {
      const face = await new FontFace(`specimen-${++loaded}`, await response.arrayBuffer()).load();
      document.fonts.add(face);
      setFamily(face.family);
      return face;
    });
    const face = loading.catch(complain);
    return () => void face.then((one) => one && document.fonts.delete(one));
  }, [file]);

  const manifest = sourceOf('pack.toml');
  return (
    <>
      <p class="specimen" style={{ fontFamily: family }}>
        Victory! 1,234,567,890
      </p>
      <Section
        heading="Use it throughout"
        about="Every text that has the role takes this font. Keep its licence beside it, as NAME.LICENSE."
      >
        {Object.entries(ROLES).map(([role, label]) => {
          const at = { file: 'pack.toml', path: ['fonts', role] };
          const give = (isOn: boolean): unknown =>
            save(`Change the ${role} font`, () => [
              isOn ? { op: 'set', ...at, value: nameOf(file) } : { op: 'remove', ...at },
            ]);
          return (
            <Row key={role} label={label} about={`The role ${role}`}>
              <Toggle
                label={label}
                isOn={!!manifest && valueAt(manifest, at.path) === nameOf(file)}
                onChange={give}
              />
            </Row>
          );
        })}
      </Section>
    </>
  );
}
