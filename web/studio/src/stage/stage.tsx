import { CircleAlert, ImagePlus } from 'lucide';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';

import { isRecording } from '../edit/context.js';
import { comparison, panes } from '../state/panes.js';
import { openCapture } from '../state/pictures.js';
import { linkTo } from '../state/route.js';
import { entryName, isEditing, packId, scriptTrace, summary, viewport } from '../state/session.js';
import { Empty, Icon, Prose } from '../ui/controls.js';
import { type Size, useSize } from '../ui/hooks.js';
import { PaneView } from './pane.js';
import { Problems } from './problems.js';
import { Tools } from './tools.js';

/** The same as in the style sheet. */
const GAP_PX = 12;
const CAPTION_PX = 30;

export function Stage(): JSX.Element {
  const [area, size] = useSize<HTMLDivElement>();
  const isTarget = useCaptureDrop();
  const [choice, setChoice] = useState({ among: '', index: 0 });
  const all = panes.value;
  const among = `${packId.value}/${entryName.value}/${comparison.value}/${all.length}`;
  const heard =
    choice.among === among
      ? choice.index
      : Math.max(
          all.findLastIndex((pane) => pane.isMain),
          0,
        );
  const { columns, width } = arrange(
    all.length,
    size,
    viewport.value.width / viewport.value.height,
  );

  return (
    <section
      class="stage"
      aria-label="Stage"
      data-editing={isEditing.value}
      data-recording={isRecording.value}
      data-panes={all.length}
      data-upright={viewport.value.height > viewport.value.width}
    >
      <div class="stage-area" ref={area}>
        <div class="panes" style={{ width: `${columns * (width + GAP_PX) - GAP_PX}px` }}>
          {width > 0 &&
            all.map((pane, index) => (
              <PaneView
                key={`${among}/${index}`}
                pane={pane}
                width={width}
                isHeard={index === heard}
                onListen={all.length > 1 ? () => setChoice({ among, index }) : undefined}
              />
            ))}
        </div>
      </div>
      {isEditing.value && <Tools />}
      {scriptTrace.value.fault && (
        <Empty icon={CircleAlert} heading="This script cannot be played">
          <Prose text={scriptTrace.value.fault} />{' '}
          <a href={linkTo(packId.value, entryName.value)}>Open the example</a>
        </Empty>
      )}
      {summary.value && <Problems pack={summary.value} />}
      {isTarget && (
        <p class="drop-target">
          <Icon of={ImagePlus} />
          Drop a capture of your game
        </p>
      )}
    </section>
  );
}

/** Takes a file that is dropped anywhere on the page, and says whether one is being held over it. */
function useCaptureDrop(): boolean {
  const [isHeld, setHeld] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const follow = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      // While editing, a file joins the pack, and the canvas takes it.
      if (isEditing.peek()) return;
      setHeld(event.type === 'dragover' || event.relatedTarget !== null);
      const file = event.dataTransfer.files[0];
      if (file && event.type === 'drop') void openCapture(file);
    };
    for (const type of ['dragover', 'dragleave', 'drop'] as const) {
      addEventListener(type, follow, { signal: listening.signal });
    }
    return () => listening.abort();
  }, []);
  return isHeld;
}

/** The number of columns that makes the panes largest, and their width. */
function arrange(count: number, area: Size, aspect: number): { columns: number; width: number } {
  const caption = count > 1 ? CAPTION_PX : 0;
  let best = { columns: 1, width: 0 };
  for (let columns = count; columns > 0; columns -= 1) {
    const rows = Math.ceil(count / columns);
    const across = (area.width + GAP_PX) / columns - GAP_PX;
    const down = ((area.height + GAP_PX) / rows - GAP_PX - caption) * aspect;
    const width = Math.floor(Math.min(across, down));
    // Side by side is easier to compare, so another row must earn its place.
    if (width > best.width * 1.1) best = { columns, width };
  }
  return best;
}
