/**
 * Defines `<fanfare-stage>`: a stage that lies over whatever the element holds.
 *
 * ```html
 * <fanfare-stage src="game.fanfare"><canvas></canvas></fanfare-stage>
 * ```
 */

import { FanfareError } from './error.js';
import { createStage } from './index.js';
import type { Play, Stage } from './types.js';
import type { Fact } from './wire.js';

/** So that a server can import this while it renders a page. */
const Base = (globalThis.HTMLElement as typeof HTMLElement | undefined) ?? (Object as never);

let sheet: CSSStyleSheet | undefined;

/**
 * Its attributes are `src`, the bundle's URL; `viewer`; `memory`, a key or `off`; and `muted`.
 * Each event of the engine bubbles from it as `fanfare-NAME`, such as `fanfare-ended`, in `detail`.
 * A failure to load is `fanfare-error`.
 */
export class FanfareStageElement extends Base {
  static readonly observedAttributes = ['src', 'viewer', 'memory', 'muted'];

  #stage: Promise<Stage> | undefined;

  constructor() {
    super();
    if (!sheet) {
      sheet = new CSSStyleSheet();
      sheet.replaceSync(':host(:not([hidden])) { display: block; position: relative }');
    }
    const root = this.attachShadow({ mode: 'open' });
    root.adoptedStyleSheets = [sheet];
    root.append(document.createElement('slot'));
  }

  /** The stage, once its bundle has loaded. A new `src`, `viewer` or `memory` makes a new one. */
  get stage(): Promise<Stage> {
    const src = this.getAttribute('src');
    if (!src || !this.isConnected) {
      const remedy = 'put it on the page, with the URL of a bundle as `src`';
      return Promise.reject(new FanfareError(`this <fanfare-stage> has no stage: ${remedy}`));
    }
    return (this.#stage ??= this.#open(src));
  }

  /** Sends a fact as soon as the stage is ready. */
  async send(kind: string, data: object, options?: Omit<Fact, 'kind' | 'data'>): Promise<Play> {
    return (await this.stage).send(kind, data, options);
  }

  /** @internal */
  connectedCallback(): void {
    this.#openSoon();
  }

  /** @internal */
  disconnectedCallback(): void {
    // An element that is only being moved is back by then.
    queueMicrotask(() => this.isConnected || this.#close());
  }

  /** @internal */
  attributeChangedCallback(name: string, before: string | null, value: string | null): void {
    if (name === 'muted') this.#withStage((stage) => stage.configure({ muted: value !== null }));
    else if (value !== before) {
      this.#close();
      this.#openSoon();
    }
  }

  async #open(src: string): Promise<Stage> {
    const tell = (name: string, detail: unknown): boolean =>
      this.dispatchEvent(new CustomEvent(`fanfare-${name}`, { detail, bubbles: true }));
    const memory = this.getAttribute('memory') ?? undefined;
    try {
      const stage = await createStage(this, src, {
        viewer: this.getAttribute('viewer') ?? undefined,
        memory: memory === 'off' ? false : memory,
        settings: { muted: this.hasAttribute('muted') },
      });
      stage.on('event', (event) => tell(event.event, event));
      return stage;
    } catch (fault) {
      tell('error', fault);
      throw fault;
    }
  }

  /** Once, however many attributes change together. */
  #openSoon(): void {
    queueMicrotask(() => {
      if (!this.#stage && this.isConnected && this.getAttribute('src'))
        this.stage.catch(reportError);
    });
  }

  #close(): void {
    this.#withStage((stage) => stage.destroy());
    this.#stage = undefined;
  }

  #withStage(use: (stage: Stage) => void): void {
    this.#stage?.then(use, () => {});
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'fanfare-stage': FanfareStageElement;
  }
}

if (globalThis.customElements && !customElements.get('fanfare-stage')) {
  customElements.define('fanfare-stage', FanfareStageElement);
}
