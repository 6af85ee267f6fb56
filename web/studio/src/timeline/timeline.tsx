import { computed, signal, useSignalEffect } from '@preact/signals';
import { ZoomIn, ZoomOut } from 'lucide';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

import { clamp, duration } from '../format.js';
import { time } from '../state/clock.js';
import { length } from '../state/panes.js';
import { isEditing } from '../state/session.js';
import { Button } from '../ui/controls.js';
import { useSize } from '../ui/hooks.js';
import { BeatLines, Beats } from './beats.js';
import { CueLane } from './cue-lane.js';
import { Findings, Haptics, Inputs } from './cues.js';
import { scrubFrom } from './lane.js';
import { Layers } from './layers.js';
import { dragLoop, LoopSpan } from './loop.js';
import { laneWidth, left, ticks } from './scale.js';
import { Sounds } from './sounds.js';
import { Tree } from './tree.js';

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

  /** The time for which the view was last scrolled to the playhead. */
  const followed = useRef(0);
  /** The share of the timeline that a zoom keeps in its place, and that place on the page. */
  const anchor = useRef<{ share: number; x: number }>(null);
  const zoomBy = (factor: number, clientX?: number): void => {
    const box = ruler.current?.getBoundingClientRect() ?? new DOMRect();
    const x = clientX ?? box.left + (box.width * time.peek()) / length.peek();
    anchor.current = { share: (x - box.left) / box.width, x };
    zoom.value = clamp(zoom.peek() * factor, 1, MOST_ZOOM);
  };
  useLayoutEffect(() => {
    const box = ruler.current?.getBoundingClientRect();
    if (box && anchor.current)
      scroller.current?.scrollBy(box.left + anchor.current.share * box.width - anchor.current.x, 0);
  }, [zoom.value]);
  const onWheel = (event: WheelEvent): void => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    zoomBy(2 ** (-clamp(event.deltaY, -50, 50) / 100), event.clientX);
  };

  // This runs every frame, so it goes around rendering.
  useSignalEffect(() => {
    const x = (time.value / length.value) * laneWidth.value;
    if (!playhead.current || !scroller.current) return;
    playhead.current.style.translate = `${x}px`;
    if (zoom.peek() === 1 || time.value === followed.current) return;
    followed.current = time.value;
    const inView = laneWidth.value / zoom.peek();
    const { scrollLeft } = scroller.current;
    if (x < scrollLeft || x > scrollLeft + inView) scroller.current.scrollLeft = x - inView / 4;
  });

  return (
    <section class="timeline" aria-label="Timeline" ref={scroller} onWheel={onWheel}>
      <div class="tracks" style={{ '--zoom': zoom.value }}>
        <div class="grid-lines" aria-hidden="true">
          {ticks().map((at) => (
            <i key={at} style={{ left: left(at) }} />
          ))}
          <BeatLines />
        </div>
        <div class="pinned">
          <div class="track ruler-track">
            <div class="track-name">
              <Button
                iconOnly
                icon={ZoomOut}
                label="Zoom out"
                shortcut="Shift+Z"
                disabled={zoom.value <= 1}
                onClick={() => zoomBy(0.5)}
              />
              <Button
                iconOnly
                icon={ZoomIn}
                label="Zoom in"
                shortcut="Z"
                disabled={zoom.value >= MOST_ZOOM}
                onClick={() => zoomBy(2)}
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
              onPointerDown={(press) =>
                press.shiftKey ? dragLoop(press, press.currentTarget) : scrubFrom(press)
              }
            >
              <LoopSpan />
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
        {isEditing.value ? (
          <>
            <CueLane />
            <Tree />
          </>
        ) : (
          <>
            <Sounds />
            <Haptics />
            <Layers />
          </>
        )}
        <div class="playhead" ref={playhead} />
      </div>
    </section>
  );
}
