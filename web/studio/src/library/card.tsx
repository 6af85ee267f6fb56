import { createPreview, type Preview, trace } from 'fanfare/preview';
import type { JSX, RefObject } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';

import { title } from '../format.js';
import { prefersStillness } from '../state/clock.js';
import { complain } from '../state/notice.js';
import { setOptions } from '../state/route.js';
import { Prose } from '../ui/controls.js';
import { type Framing, framingOf, lengthOf, WHOLE } from './framing.js';
import { backdropOf, game } from './games.js';
import type { Item } from './items.js';
import { playFromStart, takeTurns } from './turns.js';
import { pixelsAcross, View } from './view.js';

const MOST_PIXELS = 1280;
/** A card this near to the view is drawn ahead. One further off holds no pixels. */
const NEAR = '50%';
const DISSOLVE_MS = 350;

/** Cards are drawn one at a time, so that the page stays responsive. */
let drawing = Promise.resolve();

/** An item's fullest frame. It plays in its turn, and under the pointer or the focus. */
export function Card({ item }: { item: Item }): JSX.Element {
  const [card, canvas] = [useRef<HTMLButtonElement>(null), useRef<HTMLCanvasElement>(null)];
  const [isNear, isInView] = [useIsWithin(card, NEAR), useIsWithin(card, '0px')];
  const [isActive, setActive] = useState(false);
  const [framing, setFraming] = useState(WHOLE);
  const [preview, setPreview] = useState<Preview>();

  useEffect(() => {
    const element = canvas.current;
    if (!element || !isNear) return;
    let [isWanted, opened]: [boolean, Preview?] = [true];
    const draw = async (): Promise<void> => {
      if (!isWanted) return;
      const [found, backdrop] = await Promise.all([framingOf(item), backdropOf(game.value)]);
      if (!isWanted) return;
      const width = pixelsAcross(card.current?.clientWidth ?? 0, found, MOST_PIXELS);
      opened = open(element, item, found, backdrop, width);
      await opened.ready;
      if (!isWanted) return;
      setFraming(found);
      setPreview(opened);
      await new Promise((resolve) => setTimeout(resolve));
    };
    drawing = drawing.then(draw).catch((fault) => void (isWanted && complain(fault)));
    return () => {
      isWanted = false;
      opened?.destroy();
      element.width = 0;
      element.removeAttribute('data-playing');
      setPreview(undefined);
    };
  }, [item, isNear, game.value]);

  useEffect(() => (preview && isInView ? takeTurns(preview) : undefined), [preview, isInView]);

  useEffect(() => {
    if (!preview || !isActive || prefersStillness.matches) return;
    preview.loop = true;
    playFromStart(preview);
    return () => void (preview.loop = false);
  }, [preview, isActive]);

  return (
    <li>
      <button
        type="button"
        class="card"
        aria-haspopup="dialog"
        ref={card}
        onClick={() => setOptions({ open: item.id })}
        onPointerEnter={({ pointerType }) => setActive(pointerType === 'mouse')}
        onPointerLeave={() => setActive(false)}
        onFocus={({ currentTarget }) => setActive(currentTarget.matches(':focus-visible'))}
        onBlur={() => setActive(false)}
      >
        <View item={item} script={item.lines} framing={framing} canvas={canvas} preview={preview} />
        <strong>{title(item.name)}</strong>
        <span class="about">
          <Prose text={item.about} />
        </span>
      </button>
    </li>
  );
}

function open(
  canvas: HTMLCanvasElement,
  { pack, example, lines: script }: Item,
  { poster }: Framing,
  backdrop: ImageBitmap,
  width: number,
): Preview {
  const length = lengthOf(trace(pack, { example, script }));
  const options = { example, script, backdrop, width, length, audio: false } as const;
  const preview = createPreview(canvas, pack, options);
  preview.seek(poster);
  preview.on('playing', (isPlaying) => {
    canvas.toggleAttribute('data-playing', isPlaying);
    if (isPlaying) return;
    if (preview.time >= length) dissolve(canvas);
    preview.seek(poster);
  });
  return preview;
}

/** Lays a copy of what the canvas shows now over it, which fades away. */
function dissolve(canvas: HTMLCanvasElement): void {
  const copy = canvas.cloneNode() as HTMLCanvasElement;
  copy.getContext('2d')?.drawImage(canvas, 0, 0);
  canvas.after(copy);
  copy.animate({ opacity: [1, 0] }, DISSOLVE_MS).onfinish = () => copy.remove();
}

function useIsWithin(element: RefObject<HTMLElement>, rootMargin: string): boolean {
  const [isWithin, setWithin] = useState(false);
  useEffect(() => {
    if (!element.current) return;
    const observer = new IntersectionObserver(
      (changes) => setWithin(changes.at(-1)?.isIntersecting ?? false),
      { root: element.current.closest('main'), rootMargin },
    );
    observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return isWithin;
}
