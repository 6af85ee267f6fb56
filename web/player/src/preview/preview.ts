/** A script on a canvas, with a playhead. */

import type { Tools } from '../../wasm/bindings.js';
import { Emitter } from '../emitter.js';
import { fromJson } from '../engine.js';
import { FanfareError } from '../error.js';
import { openContext } from '../gl/canvas.js';
import { GlOutput } from '../gl/output.js';
import { LoadedPack } from '../pack/pack.js';
import { Painter } from '../paint/painter.js';
import { Slots } from '../pictures.js';
import { Motors } from '../sound/motors.js';
import { Speaker } from '../sound/speaker.js';
import { checkRenderer } from '../stage/display.js';
import { isStale } from '../stage/effects.js';
import { readFeedback } from '../stage/feedback.js';
import { Shaper } from '../text/shaper.js';
import type { Feedback, Pack } from '../types.js';
import { watchSize } from '../watch.js';
import type { LayerProbe, Trace } from '../wire.js';
import { openScript, type OpenScript } from './script.js';
import { Soundtrack } from './soundtrack.js';
import type { Preview, PreviewEvents, PreviewOptions } from './types.js';

/** The slot that the engine's `demo` module draws a backdrop from. */
const CAPTURE = ':capture';
/** Milliseconds: how early sound is scheduled, and how much of it a scrub plays. */
const LOOK_AHEAD = 150;
const GRAIN = 90;

export class ScriptPreview implements Preview {
  pack: LoadedPack;
  ready: Promise<void> = Promise.resolve();
  time = 0;
  playing = false;
  loop = false;

  readonly #life = new AbortController();
  readonly #listeners = new Emitter<PreviewEvents>();
  readonly #slots = new Slots();
  readonly #motors = new Motors();
  readonly #painter: Painter | GlOutput;
  readonly #speaker: Speaker;
  #options: PreviewOptions;
  #script: OpenScript;
  #soundtrack!: Soundtrack;
  #rate = 1;
  #frame = 0;
  /** When the playhead was last moved, on the page's clock. */
  #movedAt = 0;
  /** Whether the events at the playhead itself are still to come. */
  #isFresh = true;

  constructor(
    readonly canvas: HTMLCanvasElement,
    pack: LoadedPack,
    options: PreviewOptions,
  ) {
    if (!(canvas instanceof HTMLCanvasElement)) {
      throw new FanfareError('a preview draws on a <canvas>: give one');
    }
    checkRenderer(options.renderer);
    this.#script = openScript(pack, options);
    this.#options = options;
    this.pack = pack.retain();
    const repaint = (): void => {
      if (this.#painter instanceof Painter) this.#painter.dropCanvases(this.pack);
      this.#draw();
    };
    const gl = options.renderer === 'webgl' && openContext(canvas, true);
    this.#painter = gl
      ? new GlOutput(gl, true, this.#slots, repaint, this.#life.signal)
      : new Painter(canvas, this.#slots);
    this.#speaker = new Speaker(options.audio);
    this.#show();
    watchSize(canvas, () => this.#draw(), this.#life.signal);
    canvas.addEventListener('contextrestored', repaint, { signal: this.#life.signal });
  }

  get tools(): Tools {
    if (this.#isDestroyed) throw new FanfareError('this preview is destroyed: create another');
    return this.#script.tools;
  }

  get trace(): Trace {
    return this.#script.trace;
  }

  get rate(): number {
    return this.#rate;
  }

  set rate(rate: number) {
    this.#rate = Math.min(Math.max(number('rate', rate), 0.05), 4);
    if (this.playing) this.#soundtrack.stop();
  }

  feedback(): Feedback {
    return readFeedback(this.#isDestroyed ? undefined : this.tools, this.time);
  }

  /** For the Studio: where each layer is at the playhead, and the stage within the viewport. */
  probe(): { layers: LayerProbe[]; placement: number[] } {
    const { screen } = this.#script;
    const layers = this.tools.layers(screen, new Shaper(this.pack.fonts), this.#slots);
    return { layers: fromJson(layers), placement: [...screen.placement()] };
  }

  seek(time: number): void {
    const clamped = Math.max(number('time', time), 0);
    if (this.#isDestroyed) return;
    this.#hush();
    this.#isFresh = true;
    this.#move(clamped === Infinity ? this.trace.length : clamped, performance.now());
  }

  scrub(time: number): void {
    this.seek(time);
    if (this.playing || this.#isDestroyed) return;
    this.#soundtrack.feed(this.time, this.time + GRAIN, 1, this.time + GRAIN);
  }

  play(): void {
    if (this.playing || this.#isDestroyed) return;
    if (this.time >= this.trace.length) this.seek(0);
    this.#hush();
    this.#movedAt = performance.now();
    this.#setPlaying(true);
  }

  pause(): void {
    this.#hush();
    this.#setPlaying(false);
  }

  update({ pack: given, ...changes }: PreviewOptions & { pack?: Pack<unknown> }): void {
    if (this.#isDestroyed) return;
    const pack = given ? LoadedPack.of(given) : this.pack;
    const options = { ...this.#options, ...changes };
    const script = openScript(pack, options);
    this.#hush();
    this.#script.free();
    pack.retain();
    this.pack.release();
    [this.pack, this.#options, this.#script] = [pack, options, script];
    this.#show();
  }

  on<Name extends keyof PreviewEvents>(
    name: Name,
    listener: (event: PreviewEvents[Name]) => void,
  ): () => void {
    return this.#listeners.on(name, listener);
  }

  destroy(): void {
    if (this.#isDestroyed) return;
    this.#listeners.clear();
    this.pause();
    this.#script.free();
    this.#life.abort();
    this.#speaker.destroy();
    if (this.#painter instanceof GlOutput) this.#painter.destroy();
    this.pack.release();
  }

  get #isDestroyed(): boolean {
    return this.#life.signal.aborted;
  }

  #show(): void {
    const { before, backdrop, images, settings, audio } = this.#options;
    const heard = before || audio === false ? [] : this.trace.events;
    this.#soundtrack = new Soundtrack(this.pack, this.#speaker, heard, settings?.volume ?? 1);
    // Its pixels must not decide its size on the page, as they follow from that.
    const { width, height } = this.#script.viewport;
    Object.assign(this.canvas.style, {
      contain: 'size',
      containIntrinsicSize: `640px ${(640 * height) / width}px`,
      aspectRatio: `${width} / ${height}`,
    });
    this.#draw();
    const pictures = { ...images, ...(backdrop && { [CAPTURE]: backdrop }) };
    const loaded = this.#slots.replace(pictures);
    const drawn = loaded.then(() => Object.keys(pictures).length > 0 && this.#draw());
    this.ready = Promise.all([drawn, this.#soundtrack.prepare()]).then(() => {});
  }

  #draw(): void {
    if (this.#isDestroyed) return;
    const { screen, tools, viewport } = this.#script;
    const width = this.#options.width ?? (this.canvas.clientWidth || 640) * devicePixelRatio;
    tools.draw(screen, this.time, !this.playing);
    this.#painter.paint(screen, this.pack, width, (width * viewport.height) / viewport.width);
  }

  #move(time: number, now: number): void {
    [this.time, this.#movedAt] = [time, now];
    this.#draw();
    this.#listeners.emit('time', time);
  }

  #hush(): void {
    this.#soundtrack.stop();
    this.#motors.stop();
  }

  #setPlaying(playing: boolean): void {
    if (playing === this.playing) return;
    this.playing = playing;
    cancelAnimationFrame(this.#frame);
    if (playing) {
      this.#soundtrack.feed(this.time, this.time + LOOK_AHEAD * this.#rate, this.#rate);
      this.#frame = requestAnimationFrame(this.#step);
    } else if (this.#painter instanceof GlOutput) this.#draw();
    this.#listeners.emit('playing', playing);
  }

  readonly #step = (): void => {
    this.#frame = requestAnimationFrame(this.#step);
    const [now, from, { events, length }] = [performance.now(), this.time, this.trace];
    const time = Math.min(from + (now - this.#movedAt) * this.#rate, length);
    const passed = events.filter(
      ({ at }) => at <= time && (this.#isFresh ? at >= from : at > from),
    );
    this.#isFresh = false;
    this.#soundtrack.feed(time, Math.min(time + LOOK_AHEAD * this.#rate, length), this.#rate);
    this.#move(time, now);

    const isFelt =
      this.playing && this.#rate === 1 && !this.#options.before && this.#options.audio !== false;
    for (const event of passed) {
      if (event.event === 'haptic' && isFelt && !isStale(event, time)) this.#motors.play(event);
      this.#listeners.emit('event', event);
    }
    if (this.time < length) return;
    // The last sounds ring on.
    this.#soundtrack.rewind();
    if (this.loop) [this.time, this.#isFresh] = [0, true];
    else this.#setPlaying(false);
  };
}

function number(what: string, value: number): number {
  if (typeof value === 'number' && !Number.isNaN(value)) return value;
  throw new FanfareError(`a ${what} must be a number, not ${value}`);
}
