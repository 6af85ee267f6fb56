/** Shows what an effect does to the game's camera and clock, which a still picture cannot. */

import type { Feedback } from 'fanfare';
import { createPreview, type Line, type Preview } from 'fanfare/preview';
import type { JSX } from 'preact';
import { useEffect, useMemo, useRef } from 'preact/hooks';

import type { Item } from './items.js';

const SAMPLES = 120;
const DEGREES_A_MS = 0.4;

/** Each value's distance from rest, and the distance that nearly fills the plot. */
const CURVES = {
  across: { read: ({ camera }: Feedback) => camera.x, full: 24 },
  down: { read: ({ camera }: Feedback) => -camera.y, full: 24 },
  turn: { read: ({ camera }: Feedback) => camera.rotate, full: 4 },
  zoom: { read: ({ camera }: Feedback) => camera.zoom - 1, full: 0.12 },
  clock: { read: ({ time_scale }: Feedback) => time_scale - 1, full: 0.7 },
};

export function Gauge(props: { item: Item; script: Line[]; preview: Preview }): JSX.Element {
  const { item, script, preview } = props;
  const gauge = useRef<HTMLElement>(null);
  const { length } = preview.trace;
  const curves = useMemo(() => curvesOf(item, script, length), [item, script, length]);
  useEffect(() => {
    const follow = (): void => {
      const turn = preview.feedback().game_time * DEGREES_A_MS;
      gauge.current?.style.setProperty('--turn', `${turn}deg`);
      gauge.current?.style.setProperty('--played', `${(100 * preview.time) / length}%`);
    };
    follow();
    return preview.on('time', follow);
  }, [preview, length]);
  return (
    <span class="gauge" hidden={curves.length === 0} ref={gauge} aria-hidden="true">
      {curves.some(({ name }) => name === 'clock') && <i class="gauge-wheel" />}
      <span class="gauge-names">
        {curves.map(({ name }) => (
          <span key={name} data-curve={name}>
            {name}
          </span>
        ))}
      </span>
      <svg viewBox={`0 -1.1 ${SAMPLES} 2.2`} preserveAspectRatio="none">
        {curves.map(({ name, points }) => (
          <polyline key={name} data-curve={name} points={points} />
        ))}
      </svg>
    </span>
  );
}

/** Those that leave their rest. */
function curvesOf(item: Item, script: Line[], length: number): { name: string; points: string }[] {
  const options = { script, backdrop: false, width: 2, audio: false } as const;
  const probe = createPreview(document.createElement('canvas'), item.pack, options);
  const samples = Array.from({ length: SAMPLES + 1 }, (_, index) => {
    probe.seek((length * index) / SAMPLES);
    return probe.feedback();
  });
  probe.destroy();
  return Object.entries(CURVES).flatMap(([name, { read, full }]) => {
    const heights = samples.map((sample) => -Math.tanh(read(sample) / full));
    if (heights.every((height) => height === 0)) return [];
    return { name, points: heights.map((height, at) => `${at},${height.toFixed(3)}`).join(' ') };
  });
}
