import { Plus } from 'lucide';
import type { JSX } from 'preact';

import type { Op, Raw } from '../data/wire.js';
import { save } from '../edit/changes.js';
import { Button } from '../ui/controls.js';
import { pick } from '../ui/picker.js';
import { namesIn, stageLink } from './files.js';

/** Adds a layer or a sound to a moment of the user's choice, and opens that on the stage. */
export function AddToMoment(props: { layer: Raw } | { sound: Raw }): JSX.Element {
  const add = async (moment: string): Promise<void> => {
    const file = `moments/${moment}.toml`;
    const op: Op =
      'layer' in props
        ? { op: 'add_layers', file, layers: [props.layer] }
        : { op: 'insert', file, path: ['sound'], value: props.sound };
    if (await save(`Add to ${moment}`, () => [op])) location.hash = stageLink(moment);
  };
  const moments = namesIn('moments');
  const offer = (button: HTMLElement): void =>
    pick('Moment', button, () => moments.map((label) => ({ label, choose: () => add(label) })));
  return (
    <Button
      look="outlined"
      icon={Plus}
      label="Add to a moment"
      disabled={moments.length === 0}
      onClick={offer}
    />
  );
}
