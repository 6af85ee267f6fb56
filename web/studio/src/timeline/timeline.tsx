import { computed, signal, useSignalEffect } from '@preact/signals';
import { ZoomIn, ZoomOut } from 'lucide';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

import { duration } from '../format.js';
import { time } from '../state/clock.js';
import { length } from '../state/panes.js';
import { Button } from '../ui/controls.js';
import { useSize } from '../ui/hooks.js';
import { Beats } from './beats.js';
import { Findings, Haptics, Inputs } from './cues.js';
import { scrubFrom } from './lane.js';
import { Layers } from './layers.js';
import { laneWidth, left, ticks } from './scale.js';
import { Sounds } from './sounds.js';

const MOST_ZOOM = 32;
/** A label needs this much room before the timeline's end. */
const LABEL_PX = 28;

const zoom = signal(1);
const now = computed(() => Math.round(time.value));
const nowInWords = computed(() => `${now.value} ms`);

export function Timeline(): JSX.Element {
  const scroller = useRef<HTMLElement>(null);
  const playhead = useRef<HTMLDivElement>(null);
  const [ruler, { width }] = useSize<HTMLDivElement>();
  useLayoutEffect(() => {
    if (width > 0) laneWidth.value = width;
  }, [width]);

  // This runs every frame, so it goes around rendering.
  useSignalEffect(() => {
    const x = (time.value / length.value) * laneWidth.value;
    if (!playhead.current || !scroller.current) return;
    playhead.current.style.translate = `${x}px`;
    if (zoom.value === 1) return;
    const inView = laneWidth.value / zoom.value;
    const { scrollLeft } = scroller.current;
    if (x < scrollLeft || x > scrollLeft + inView) scroller.current.scrollLeft = x - inView / 4;
  });

  return (
    <section class="timeline" aria-label="Timeline" ref={scroller}>
      <div class="tracks" style={{ '--zoom': zoom.value }}>
        <div class="grid-lines" aria-hidden="true">
          {ticks().map((at) => (
            <i key={at} style={{ left: left(at) }} />
          ))}
        </div>
        <div class="pinned">
          <div class="track ruler-track">
            <div class="track-name">
              <Button
                iconOnly
                icon={ZoomOut}
                label="Zoom out"
                disabled={zoom.value <= 1}
                onClick={() => (zoom.value /= 2)}
              />
              <Button
                iconOnly
                icon={ZoomIn}
                label="Zoom in"
                disabled={zoom.value >= MOST_ZOOM}
                onClick={() => (zoom.value *= 2)}
              />
            </div>
            <div
              class="lane ruler"
              ref={ruler}
              role="slider"
              tabIndex={0}
              aria-label="Playhead"
              aria-valuemin={0}
              aria-valuemax={length.value}
              aria-valuenow={now}
              aria-valuetext={nowInWords}
              onPointerDown={scrubFrom}
            >
              {ticks().map((at) => (
                <span key={at} style={{ left: left(at) }}>
                  {(1 - at / length.value) * width > LABEL_PX && (at === 0 ? '0' : duration(at))}
                </span>
              ))}
            </div>
          </div>
          <Beats />
        </div>
        <Findings />
        <Inputs />
        <Sounds />
        <Haptics />
        <Layers />
        <div class="playhead" ref={playhead} />
      </div>
    </section>
  );
}
