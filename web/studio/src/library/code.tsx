import { signal } from '@preact/signals';
import { Check, Copy } from 'lucide';
import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';

import type { PackSummary } from '../data/wire.js';
import { openPack } from '../state/session.js';
import { Button, Segments } from '../ui/controls.js';
import { libraries } from './effects.js';
import type { Item, Values } from './items.js';
import { type Host, HOSTS, snippet } from './snippets.js';

/** Until one is chosen, a preset shows the web's lines, and an effect those of a pack. */
const chosenHost = signal<Host>();

const COMMENT = /^(#|\/\/|--) /;
const STRING = /("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')/;

/** The lines that use an item as it is tuned, for a pack and for each host. */
export function Code(props: { pack: PackSummary; item: Item; values: Values }): JSX.Element {
  const { pack, item, values } = props;
  const shown = useRef<HTMLPreElement>(null);
  const [copied, setCopied] = useState<string>();
  const host = chosenHost.value ?? (item.isPreset ? 'Web' : 'Pack');
  const { split = false, pixel = 0 } = libraries.value[pack.id] ?? {};
  const colors = openPack.value?.palette.map(({ name }) => name) ?? [];
  const home = { ...pack, split, pixel, colors, images: openPack.value?.info.images ?? [] };
  const text = snippet(host, home, item, values);
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(`${text}\n`);
      setCopied(text);
    } catch {
      // A page on plain HTTP has no clipboard, but its reader has.
      if (shown.current) getSelection()?.selectAllChildren(shown.current);
    }
  };
  return (
    <section class="detail-code" aria-label="Lines to copy">
      <div class="detail-bar">
        <Segments
          label="Where it is used"
          value={host}
          choices={HOSTS.map((id) => ({ id, label: id }))}
          onChange={(id) => (chosenHost.value = id)}
        />
        <span class="spacer" />
        <Button
          look="outlined"
          icon={copied === text ? Check : Copy}
          label={copied === text ? 'Copied' : 'Copy'}
          onClick={() => void copy()}
        />
      </div>
      <pre ref={shown} tabIndex={0}>
        {text.split('\n').map(coloured)}
      </pre>
    </section>
  );
}

function coloured(line: string): JSX.Element {
  if (COMMENT.test(line)) return <span class="quiet">{`${line}\n`}</span>;
  const pieces = `${line}\n`.split(STRING);
  return <>{pieces.map((piece, at) => (at % 2 ? <span class="string">{piece}</span> : piece))}</>;
}
