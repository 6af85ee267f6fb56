/** Layers, sounds and files that are dropped on the stage. */

import { upload } from '../data/transactions.js';
import { addCue } from '../edit/cues.js';
import { addAndShow, DRAGGED_TYPE } from '../edit/menus.js';
import { asTable, changed, isTable, type Table } from '../edit/slots.js';
import { NEW_LAYERS } from '../edit/starters.js';
import { folderOf, nameOf } from '../pack/files.js';
import { complain } from '../state/notice.js';
import { stageSize, type Surface } from './gestures.js';
import { snapped } from './placing.js';

const SNAP_PX = 12;

export function addDropped(drop: DragEvent, { pointOf, pixel }: Surface): void {
  drop.preventDefault();
  const [point, size] = [pointOf(drop), stageSize()];
  const [x, y] = (['x', 'y'] as const).map(
    (axis) =>
      Math.round(snapped(point[axis] - size[axis] / 2, [0], [0], SNAP_PX * pixel).by) || undefined,
  );
  const add = ({ layer, sound }: Table): Promise<void> | undefined => {
    if (isTable(layer)) return addAndShow('ground' in layer ? layer : changed(layer, { x, y }));
    return isTable(sound) ? addCue('sound', sound) : undefined;
  };
  const [file] = drop.dataTransfer?.files ?? [];
  const text = drop.dataTransfer?.getData(DRAGGED_TYPE);
  if (file) added(file).then(add, complain);
  else if (text) void add(asTable(JSON.parse(text)));
}

/** Puts a file in the pack, and gives what would use it. */
async function added(file: File): Promise<Table> {
  const [path = ''] = (await upload(file)).files;
  const name = nameOf(path);
  const uses: Record<string, Table> = {
    images: { layer: { image: name } },
    fonts: { layer: { ...NEW_LAYERS.text, font: name } },
    sounds: { sound: { play: name } },
  };
  return uses[folderOf(path)] ?? {};
}
