/** A live engine on the page. It carries inputs in and events out, and decides nothing. */

import type { Screen } from '../../wasm/bindings.js';
import { call, fromJson, toJson } from '../engine.js';
import { Emitter } from '../emitter.js';
import { FanfareError } from '../error.js';
import type { LoadedPack } from '../pack/pack.js';
import { Slots } from '../pictures.js';
import type {
  Feedback,
  ImageSource,
  Play,
  Point,
  Renderer,
  Stage,
  StageEvents,
  StageOptions,
} from '../types.js';
import { watchSize } from '../watch.js';
import type {
  Event,
  Fact,
  IdParts,
  Input,
  Overlay,
  Settings,
  SettingsChange,
  Viewport,
} from '../wire.js';
import { Buttons } from './buttons.js';
import { type Clock, GameClock, PageClock } from './clock.js';
import { Display, type Game } from './display.js';
import { Effects, isStale } from './effects.js';
import { readFeedback } from './feedback.js';
import { Layer } from './layer.js';
import { SavedMemory } from './memory.js';
import { Plays } from './plays.js';
import { followPreferences, followPresses } from './surroundings.js';

/** An adapter also names the game that the stage is in. */
export type Setup = StageOptions & { game?: Game };

export class LiveStage implements Stage<never> {
  readonly pack: LoadedPack;
  readonly display: Display;
  settings: Settings;
  viewport: Viewport = { width: 0, height: 0 };

  readonly #life = new AbortController();
  readonly #listeners = new Emitter<StageEvents>();
  readonly #plays = new Plays();
  readonly #slots = new Slots();
  /** The settings that the game has chosen, which the system's preferences leave alone. */
  readonly #chosen = new Set<string>();
  /** Events that listeners are still to hear. */
  readonly #untold: Event[] = [];
  readonly #memory: SavedMemory;
  readonly #layer: Layer;
  readonly #buttons: Buttons;
  readonly #effects: Effects;
  readonly #clock: Clock;
  #placement: Float64Array = new Float64Array([0, 0, 1]);
  #needsFrame = false;
  #isTelling = false;

  constructor(host: HTMLElement, pack: LoadedPack, options: Setup) {
    const { signal } = this.#life;
    this.#memory = new SavedMemory(pack, options, signal);
    this.pack = pack.retain();
    this.settings = fromJson(this.screen.settings());
    this.#layer = new Layer(host, options.safe, options.game?.canvas);
    const redraw = (): void => this.#redraw();
    this.display = new Display(this.#layer, pack, this.#slots, options, redraw, signal);
    const activate = (action: string): void => this.activate(action);
    this.#buttons = new Buttons(this.#layer, options.autofocus ?? true, activate, signal);
    this.#effects = new Effects(pack, options.audio);
    this.#clock = options.manual
      ? new GameClock()
      : new PageClock(
          (time) => this.#frame(time),
          () => this.catchUp(),
        );

    followPreferences((change) => {
      if (!Object.keys(change).some((setting) => this.#chosen.has(setting))) {
        this.#give({ do: 'settings', ...change });
      }
    }, signal);
    if (options.longPress ?? true) followPresses(host, (input) => this.input(input), signal);
    for (const watched of options.game ? [options.game.canvas, host] : [this.element]) {
      watchSize(watched, () => this.resize(), signal);
    }
    addEventListener('fullscreenchange', () => this.#followFullscreen(), { capture: true, signal });
  }

  get element(): HTMLElement {
    return this.#layer.element;
  }

  get renderer(): Renderer {
    return this.display.renderer;
  }

  get screen(): Screen {
    if (this.#isDestroyed) throw new FanfareError('this stage is destroyed: create another');
    return this.#memory.screen;
  }

  get actions(): string[] {
    return this.#isDestroyed ? [] : fromJson(this.screen.actions());
  }

  send(kind: string | Fact, data?: unknown, options?: Partial<Fact>): Play {
    const fact = typeof kind === 'string' ? { ...options, kind, data } : kind;
    // A late fact, as from a socket that outlives the screen, is dropped like any other.
    return this.#give({ ...fact, do: 'fact' }) ?? this.#dropped();
  }

  input(input: Input): void {
    this.#give(input);
    if (input.do !== 'settings') return;
    for (const [setting, value] of Object.entries(input)) {
      if (value != null) this.#chosen.add(setting);
    }
  }

  skip(channel?: string): void {
    this.input(naming('skip', 'channel', channel));
  }

  advance(): void {
    this.input({ do: 'advance' });
  }

  activate(action: string): void {
    this.input({ do: 'activate', action });
  }

  dismiss(channel?: string): void {
    this.input(naming('dismiss', 'channel', channel));
  }

  interrupt(cause?: string): void {
    this.input(naming('interrupt', 'cause', cause));
  }

  resume(cause?: string): void {
    this.input(naming('resume', 'cause', cause));
  }

  cancel(round?: IdParts): void {
    this.input(round ? { do: 'cancel', round } : { do: 'cancel' });
  }

  configure(settings: SettingsChange): void {
    this.input({ ...settings, do: 'settings' });
  }

  move(anchor: string, { x, y }: Point): void {
    this.input({ do: 'move', anchor, x, y });
  }

  on<Name extends keyof StageEvents>(
    name: Name,
    listener: (event: StageEvents[Name]) => void,
  ): () => void {
    return this.#listeners.on(name, listener);
  }

  feedback(): Feedback {
    this.catchUp();
    return readFeedback(this.#isDestroyed ? undefined : this.screen, this.#clock.now());
  }

  curve(name: string): number | undefined {
    return this.#plays.curve(name);
  }

  toStage(where: Element | MouseEvent | Point): Point {
    const [{ x, y }, [left = 0, top = 0, scale = 1]] = [this.#layer.locate(where), this.#placement];
    return { x: (x - left) / scale, y: (y - top) / scale };
  }

  toViewport({ x, y }: Point): Point {
    const [left = 0, top = 0, scale = 1] = this.#placement;
    return { x: left + x * scale, y: top + y * scale };
  }

  async setImage(slot: string, picture: ImageSource | null): Promise<void> {
    await this.#slots.set(slot, picture);
    this.#redraw();
  }

  memory(): Uint8Array {
    this.catchUp();
    return this.screen.memory();
  }

  tick(now: number): void {
    this.step(now);
    this.draw();
  }

  /** Moves a manual stage's clock, and tells by how much. */
  step(now: number): number {
    if (!(this.#clock instanceof GameClock)) {
      throw new FanfareError(
        'this stage has its own loop: create it with `manual: true` to tick it',
      );
    }
    if (typeof now !== 'number' || Number.isNaN(now)) {
      throw new FanfareError(`tick takes the game's time in milliseconds, not ${now}`);
    }
    const before = this.#clock.now();
    this.#clock.tick(now);
    return this.#clock.now() - before;
  }

  draw(): void {
    this.#frame(this.#clock.now());
  }

  /** Starts again on what its pack now holds, for the live link. */
  reopen(): void {
    this.cancel();
    const old = this.screen;
    this.#memory.screen = this.#memory.open(old.memory());
    old.free();
    this.#give({ do: 'settings', ...this.settings });
    this.resize();
  }

  onDestroy(undo: () => void): void {
    this.#life.signal.addEventListener('abort', undo, { once: true });
  }

  resize(): void {
    if (this.#isDestroyed) return;
    this.viewport = this.#layer.measure();
    // A hidden stage keeps its shape.
    if (!(this.viewport.width * this.viewport.height > 0)) return;
    this.#give({ do: 'viewport', ...this.viewport });
    if (!this.#isDestroyed) this.#placement = this.screen.placement();
  }

  /** Does all that has come due. */
  catchUp(time = this.#clock.now()): void {
    if (this.#isDestroyed) return;
    const { screen } = this;
    this.#needsFrame ||= screen.is_moving() || (screen.next_due() ?? Infinity) <= time + 0.001;
    this.#proceed(fromJson(screen.tick(time)));
  }

  destroy(): void {
    if (this.#isDestroyed) return;
    const { screen } = this;
    // Listeners hear of the end only once the stage is gone, so that they can start nothing new.
    const now = this.#clock.now();
    screen.input(now, toJson({ do: 'cancel' }));
    this.#absorb(fromJson(screen.tick(now)));
    this.#plays.settle([]);
    this.#plays.curves = [];
    this.#memory.flush();
    this.#life.abort();
    this.#clock.request(false);
    this.#effects.destroy();
    this.display.destroy();
    this.#buttons.clear();
    this.#layer.remove();
    screen.free();
    this.pack.release();
    this.#tell();
  }

  get #isDestroyed(): boolean {
    return this.#life.signal.aborted;
  }

  #redraw(): void {
    this.#needsFrame = true;
    this.#schedule();
  }

  #followFullscreen(): void {
    if (!this.#layer.followFullscreen()) return;
    this.#buttons.clear();
    this.resize();
  }

  #dropped(): Play {
    const play = this.#plays.follow(0, []);
    this.#plays.settle([]);
    return play;
  }

  #give(input: Input): Play | undefined {
    if (this.#isDestroyed) return undefined;
    const [now, json] = [this.#clock.now(), toJson(input)];
    let number, events: Event[], play;
    try {
      number = call(() => this.screen.input(now, json));
    } finally {
      events = fromJson(this.screen.tick(now));
      if (number !== undefined) play = this.#plays.follow(number, events);
      this.#needsFrame = true;
      // No resume will bring back what a cancel clears.
      this.#proceed(events, input.do === 'cancel' && !('round' in input));
    }
    return play;
  }

  #proceed(events: Event[], isCleared = false): void {
    this.#absorb(events);
    const prospects = isCleared || this.#plays.isEmpty ? [] : this.screen.prospects();
    if (prospects) this.#plays.settle(prospects);
    this.#schedule();
    this.#tell();
  }

  #absorb(events: Event[]): void {
    const now = this.#clock.now();
    for (const event of events.filter((one) => !isStale(one, now))) {
      this.#effects.handle(event, now);
      this.#plays.handle(event);
      if (event.event === 'announce') this.#layer.announce(event.text);
      else if (event.event === 'settings') this.settings = fromJson(this.screen.settings());
      else if (event.event === 'decision' || event.event === 'ended') this.#memory.changed();
      this.#untold.push(event);
    }
  }

  /** What a listener causes is told after what was already waiting, so that order is kept. */
  #tell(): void {
    if (this.#isTelling) return;
    this.#isTelling = true;
    for (let event; (event = this.#untold.shift());) {
      this.#listeners.emit('event', event);
      this.#listeners.emit(event.event, event as never);
    }
    this.#isTelling = false;
    if (this.#isDestroyed) this.#listeners.clear();
  }

  #schedule(): void {
    if (this.#isDestroyed) return;
    const isSeen = this.viewport.width * this.viewport.height > 0;
    const needsFrame = this.#needsFrame || (isSeen && this.screen.is_moving());
    this.#clock.request(needsFrame, this.screen.next_due());
  }

  #frame(time: number): void {
    this.catchUp(time);
    if (this.#isDestroyed || !this.#needsFrame) return;
    this.#needsFrame = false;
    const { width, height } = this.viewport;
    const isSeen = width * height > 0;
    if (isSeen) this.display.paint(this.screen, width, height);
    const { buttons, curves } = fromJson<Overlay>(this.screen.overlay(isSeen));
    this.#plays.curves = curves;
    this.#schedule();
    if (buttons.length > 0) this.#layer.align();
    this.#buttons.show(buttons, this.#placement);
    this.#listeners.emit('draw', time);
  }
}

/** Bound as a listener, a method is given an event, which is no name. */
function naming(verb: Input['do'], key: 'cause' | 'channel', name: unknown): Input {
  return { do: verb, ...(typeof name === 'string' && { [key]: name }) } as Input;
}
