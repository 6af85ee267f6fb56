import { signal } from '@preact/signals';
import { createPreview, type Preview, trace } from 'fanfare/preview';
import { Accessibility, ChevronLeft, ChevronRight, Pause, Play, Volume2, X } from 'lucide';
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';

import type { PackSummary } from '../data/wire.js';
import { messageOf, title } from '../format.js';
import { prefersStillness } from '../state/clock.js';
import { linkTo, setOptions } from '../state/route.js';
import { Button, Prose } from '../ui/controls.js';
import { Code } from './code.js';
import { type Framing, framingOf, lengthOf, WHOLE } from './framing.js';
import { backdropOf, game } from './games.js';
import { exampleValues, type Item, linesWith, type Values } from './items.js';
import { Params } from './params.js';
import { playFromStart } from './turns.js';
import { pixelsAcross, View } from './view.js';

const MOST_PIXELS = 1920;

const isHeard = signal(false);
const isReduced = signal(false);
const isHeld = signal(prefersStillness.matches);

interface DetailProps {
  pack: PackSummary;
  item: Item;
  /** What the arrows step through. */
  among: Item[];
  /** More switches for the picture. */
  children: ComponentChildren;
}

/** One item, large, with its values to tune and the lines that use it. */
export function Detail({ pack, item, among, children }: DetailProps): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const [tuned, setTuned] = useState<Record<string, Values | undefined>>({});
  const values = tuned[item.id] ?? exampleValues(item);
  const tune = (changed?: Values): void => setTuned({ ...tuned, [item.id]: changed });
  const step = (by: number): void =>
    setOptions({ open: among.at((among.indexOf(item) + by) % among.length)?.id });
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog
      class="library-detail"
      ref={dialog}
      aria-labelledby="detail-heading"
      onClose={() => setOptions({ open: undefined })}
      onPointerDown={({ target }) => target === dialog.current && dialog.current?.close()}
    >
      <div class="detail-body">
        <div class="detail-heading">
          <h2 id="detail-heading">{title(item.name)}</h2>
          <span class="tag">{item.isPreset ? 'Preset' : title(item.group)}</span>
          <span class="spacer" />
          <Button iconOnly icon={ChevronLeft} label="The one before" onClick={() => step(-1)} />
          <Button iconOnly icon={ChevronRight} label="The next one" onClick={() => step(1)} />
          <Button iconOnly icon={X} label="Close" onClick={() => dialog.current?.close()} />
          <p>
            <Prose text={item.about} />
          </p>
        </div>
        <Player key={item.id} item={item} values={values}>
          {children}
          <span class="spacer" />
          {item.isPreset && (
            <a class="button" href={linkTo(pack.id, item.id)}>
              Open its timeline
            </a>
          )}
        </Player>
        <section class="detail-params" aria-labelledby="params-heading">
          <div class="detail-bar">
            <h3 id="params-heading">{item.isPreset ? 'Fields' : 'Parameters'}</h3>
            <span class="spacer" />
            <Button label="Reset" onClick={() => tune()} />
          </div>
          <Params key={item.id} item={item} values={values} onChange={tune} />
        </section>
        <Code pack={pack} item={item} values={values} />
      </div>
    </dialog>
  );
}

function Player(props: { item: Item; values: Values; children: ComponentChildren }): JSX.Element {
  const { item, values } = props;
  const canvas = useRef<HTMLCanvasElement>(null);
  const [scene, setScene] = useState<{ framing: Framing; backdrop: ImageBitmap }>();
  const [preview, setPreview] = useState<Preview>();
  const [played, setPlayed] = useState(item.lines);
  const [fault, setFault] = useState<string>();
  const [hasSound, setHasSound] = useState(false);

  useEffect(() => {
    Promise.all([framingOf(item), backdropOf(game.value)]).then(
      ([framing, backdrop]) => setScene({ framing: wider(framing), backdrop }),
      (refusal) => setFault(messageOf(refusal)),
    );
  }, [item, game.value]);

  useEffect(() => {
    if (!scene || !canvas.current) return;
    const { pack, example } = item;
    const script = linesWith(item, values);
    const settings = { muted: !isHeard.value, haptics: false, reduced_motion: isReduced.value };
    const view = canvas.current.parentElement?.clientWidth ?? 0;
    try {
      const full = trace(pack, { example, script });
      const refusal = full.events.find((event) => event.event === 'rejected');
      if (refusal) throw new Error(refusal.message);
      const width = pixelsAcross(view, scene.framing, MOST_PIXELS);
      const options = { example, script, settings, width, length: lengthOf(full) };
      const shown = preview ?? createPreview(canvas.current, pack, options);
      shown.update({ ...options, pack, backdrop: scene.backdrop });
      shown.loop = true;
      if (isHeld.value) shown.pause();
      if (isHeld.value) shown.seek(scene.framing.poster);
      else if (!shown.playing) playFromStart(shown);
      setPreview(shown);
      setPlayed(script);
      setHasSound(full.events.some(({ event }) => event === 'sound'));
      setFault(undefined);
    } catch (refusal) {
      setFault(messageOf(refusal));
    }
  }, [scene, values, isHeard.value, isReduced.value, isHeld.value]);
  useEffect(() => () => preview?.destroy(), [preview]);

  return (
    <div class="detail-player">
      <View
        item={item}
        script={played}
        framing={scene?.framing ?? WHOLE}
        canvas={canvas}
        preview={preview}
      />
      {fault && (
        <p class="callout fault" role="alert">
          <Prose text={fault} />
        </p>
      )}
      <div class="detail-bar">
        <Button
          iconOnly
          look="play"
          icon={isHeld.value ? Play : Pause}
          label={isHeld.value ? 'Play' : 'Pause'}
          onClick={() => (isHeld.value = !isHeld.value)}
        />
        <Button
          look="switch"
          icon={Volume2}
          label="Sound"
          disabled={!hasSound}
          pressed={isHeard.value && hasSound}
          onClick={() => (isHeard.value = !isHeard.value)}
        />
        <Button
          look="switch"
          icon={Accessibility}
          label="Reduced motion"
          pressed={isReduced.value}
          onClick={() => (isReduced.value = !isReduced.value)}
        />
        {props.children}
      </div>
    </div>
  );
}

/** Leaves room for an effect to be made larger. */
function wider(framing: Framing): Framing {
  const zoom = Math.max(framing.zoom * 0.6, 1);
  const corner = (from: number): number =>
    Math.min(Math.max(from + (1 / framing.zoom - 1 / zoom) / 2, 0), 1 - 1 / zoom);
  return { ...framing, zoom, left: corner(framing.left), top: corner(framing.top) };
}
