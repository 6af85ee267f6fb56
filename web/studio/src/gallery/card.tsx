import { createPreview, type Preview } from 'fanfare/preview';
import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';

import { sleep } from '../data/api.js';
import type { Entry, OpenPack } from '../data/packs.js';
import { duration, title } from '../format.js';
import { prefersStillness } from '../state/clock.js';
import { complain } from '../state/notice.js';
import { linkTo } from '../state/route.js';

const WIDTH_PX = 320;

/** Posters are drawn one at a time, so that the page stays responsive. */
let posters = Promise.resolve();

/** A moment's settled frame. It plays in silence under the pointer or the focus. */
export function Card({ openPack, entry }: { openPack: OpenPack; entry: Entry }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [isDrawn, setDrawn] = useState(false);
  const [isActive, setActive] = useState(false);

  useEffect(() => {
    const element = canvas.current;
    if (!element) return;
    let isWanted = true;
    const draw = async (): Promise<void> => {
      if (!isWanted) return;
      const preview = open(element, openPack, entry);
      await preview.ready.finally(() => preview.destroy());
      setDrawn(true);
      await sleep(0);
    };
    const observer = new IntersectionObserver(
      (changes) => {
        if (!changes.some(({ isIntersecting }) => isIntersecting)) return;
        observer.disconnect();
        posters = posters.then(draw).catch(complain);
      },
      { rootMargin: '400px' },
    );
    observer.observe(element);
    return () => {
      isWanted = false;
      observer.disconnect();
    };
  }, [openPack, entry]);

  useEffect(() => {
    if (!canvas.current || !isActive || !isDrawn || prefersStillness.matches) return;
    const preview = open(canvas.current, openPack, entry);
    preview.loop = true;
    preview.seek(0);
    preview.play();
    return () => {
      preview.pause();
      preview.seek(entry.poster);
      preview.destroy();
    };
  }, [openPack, entry, isActive, isDrawn]);

  return (
    <li>
      <a
        class="card"
        href={linkTo(openPack.id, entry.name)}
        onPointerEnter={({ pointerType }) => setActive(pointerType === 'mouse')}
        onPointerLeave={() => setActive(false)}
        onFocus={() => setActive(true)}
        onBlur={() => setActive(false)}
      >
        <span class="poster" data-drawn={isDrawn}>
          <canvas ref={canvas} aria-hidden="true" />
        </span>
        <strong>{title(entry.name)}</strong>
        {entry.duration !== undefined && <span class="figure">{duration(entry.duration)}</span>}
        <span class="about">
          {entry.example ? entry.about : 'No example yet: fill in its fact.'}
        </span>
      </a>
    </li>
  );
}

function open(canvas: HTMLCanvasElement, openPack: OpenPack, entry: Entry): Preview {
  const preview = createPreview(canvas, openPack.pack, {
    example: entry.example?.name,
    script: entry.script,
    width: Math.round(WIDTH_PX * Math.min(Math.max(devicePixelRatio, 1.5), 2)),
    audio: false,
  });
  preview.seek(entry.poster);
  return preview;
}
