import { effect } from '@preact/signals';
import { createPreview, type Preview } from 'fanfare/preview';
import { Volume2, VolumeOff } from 'lucide';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

import { sleep } from '../data/api.js';
import {
  follow,
  isPlaying,
  leader,
  loops,
  pause,
  rate,
  setupChanges,
  time,
  togglePlay,
} from '../state/clock.js';
import { complain } from '../state/notice.js';
import { length, type Pane } from '../state/panes.js';
import { ground, isEditing, view, viewport } from '../state/session.js';
import { Button } from '../ui/controls.js';
import { Canvas } from './canvas.js';

/** A first play waits this long for its sounds to be made. */
const SOUND_PATIENCE_MS = 800;

interface PaneProps {
  pane: Pane;
  width: number;
  isHeard: boolean;
  /** Absent when it is the only pane. */
  onListen?: () => void;
}

export function PaneView({ pane, width, isHeard, onListen }: PaneProps): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [preview, setPreview] = useState<Preview>();
  const [isReady, setReady] = useState(false);
  const end = length.value;

  useLayoutEffect(() => {
    if (!canvas.current) return;
    const options = { ...pane.options, length: end };
    const shown = preview ?? createPreview(canvas.current, pane.pack, options);
    if (preview) preview.update({ ...options, pack: pane.pack });
    else shown.seek(time.peek());
    setPreview(shown);
    setupChanges.value += 1;
    shown.ready.then(() => setReady(true), complain);
  }, [pane.pack, pane.options, end]);

  useLayoutEffect(() => {
    if (preview) return isHeard ? lead(preview) : effect(() => preview.seek(time.value));
  }, [preview, isHeard]);

  useLayoutEffect(() => () => preview?.destroy(), [preview]);

  const { width: across, height: down } = viewport.value;
  return (
    <figure class="pane" style={{ width: `${width}px` }} aria-busy={!isReady}>
      <div
        class="screen"
        data-ground={ground.value}
        data-view={view.value}
        style={{ aspectRatio: `${across} / ${down}` }}
        onClick={togglePlay}
      >
        <canvas ref={canvas} role="img" aria-label={pane.label} />
      </div>
      {isEditing.value && !onListen && preview && <Canvas width={width} />}
      {onListen && (
        <figcaption>
          <strong>{pane.label}</strong>
          <span title={pane.note}>{pane.note}</span>
          <Button
            iconOnly
            icon={isHeard ? Volume2 : VolumeOff}
            label={`Listen to ${pane.label}`}
            pressed={isHeard}
            onClick={onListen}
          />
        </figcaption>
      )}
    </figure>
  );
}

/** Makes a preview keep the clock, until the function that this returns is called. */
function lead(preview: Preview): () => void {
  leader.value = preview;
  const stops = [
    effect(() => {
      preview.rate = rate.value;
      preview.loop = loops.value;
    }),
    effect(() => {
      if (!isPlaying.value) return preview.pause();
      let isWanted = true;
      void Promise.race([preview.ready.catch(complain), sleep(SOUND_PATIENCE_MS)]).then(() => {
        if (!isWanted) return;
        preview.seek(time.peek());
        preview.play();
      });
      return () => (isWanted = false);
    }),
    preview.on('time', follow),
    preview.on('playing', (isOn) => !isOn && isPlaying.peek() && pause()),
  ];
  return () => {
    for (const stop of stops) stop();
    preview.pause();
    if (leader.peek() === preview) leader.value = undefined;
  };
}
