/** The stage's part of the page: a canvas, a place for buttons, and a live region. */

import { FanfareError } from '../error.js';
import type { Point } from '../types.js';
import type { Insets, Viewport } from '../wire.js';
import { CHILDLESS, fullscreenWithin, setOnTop } from './fullscreen.js';

const SIDES = ['top', 'right', 'bottom', 'left'] as const;
/** A screen reader needs only the newest few. */
const MOST_ANNOUNCEMENTS = 4;

// A constructed sheet, as a strict security policy refuses a <style>.
const STYLES = `
:host([popover]) { width: auto; height: auto; margin: 0; padding: 0; border: 0; background: none }
canvas { position: absolute; inset: 0; width: 100%; height: 100% }
button {
  all: unset; position: absolute; box-sizing: border-box; translate: -50% -50%;
  min-width: 44px; min-height: 44px; border-radius: 14px; cursor: pointer; pointer-events: auto;
  touch-action: manipulation; -webkit-tap-highlight-color: transparent; forced-color-adjust: none
}
button:focus-visible, .focused {
  outline: 3px solid #fff; outline-offset: 3px; box-shadow: 0 0 0 8px #000c
}
[aria-live] { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%) }
.notches {
  position: absolute; visibility: hidden;
  padding: ${SIDES.map((side) => `env(safe-area-inset-${side})`).join(' ')}
}`;

let sheet: CSSStyleSheet | undefined;

export function newCanvas(): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement('canvas'), { width: 1, height: 1 });
  canvas.setAttribute('aria-hidden', 'true');
  return canvas;
}

export class Layer {
  readonly element = document.createElement('div');
  readonly root = this.element.attachShadow({ mode: 'open' });
  /** What a screen reader and the keyboard can reach while the layer covers a canvas. */
  readonly fallback = document.createElement('div').attachShadow({ mode: 'open' });
  /** The canvas or video that fills the screen by itself, under the layer. */
  covered: Element | undefined;
  #fullscreen: Element | undefined;
  #canvas: HTMLCanvasElement | undefined;
  readonly #speech = document.createElement('div');
  readonly #notches: HTMLElement | undefined;
  /** The host's own `position`, if the layer had to change it. */
  #position: string | undefined;

  constructor(
    private readonly host: HTMLElement,
    private readonly safe: Partial<Insets> | undefined,
    /** The game's canvas, if the layer is to cover that and not all of the host. */
    private readonly over?: HTMLCanvasElement,
  ) {
    if (!sheet) (sheet = new CSSStyleSheet()).replaceSync(STYLES);
    this.root.adoptedStyleSheets = [sheet];
    this.#speech.setAttribute('aria-live', 'polite');
    this.root.append(this.#speech);

    if (this.#isWindow && !over) {
      this.#notches = Object.assign(document.createElement('div'), { className: 'notches' });
      this.root.append(this.#notches);
    }
    this.element.dataset.fanfare = '';
    Object.assign(this.element.style, {
      inset: '0',
      zIndex: '1',
      overflow: 'clip',
      pointerEvents: 'none',
    });
    this.#place(fullscreenWithin(host));
  }

  get #isWindow(): boolean {
    return this.host === document.body || this.host === document.documentElement;
  }

  /** Moves to the part of the game that fills the screen, or back. Tells whether it moved. */
  followFullscreen(): boolean {
    const fullscreen = fullscreenWithin(this.host);
    if (fullscreen === this.#fullscreen) return false;
    this.#place(fullscreen);
    return true;
  }

  #place(fullscreen: Element | undefined): void {
    const { element } = this;
    this.#fullscreen = fullscreen;
    this.covered = fullscreen?.matches(CHILDLESS) ? fullscreen : undefined;
    const home = this.#isWindow ? document.body : this.host;
    const parent = fullscreen && !this.covered ? fullscreen : home;
    (parent.shadowRoot ?? parent).append(element);
    element.style.position = fullscreen || this.#notches ? 'fixed' : 'absolute';
    element.inert = this.covered !== undefined;
    setOnTop(element, element.inert);
    (this.covered ? this.fallback : this.root).append(this.#speech);
    if (this.covered) this.covered.append(this.fallback.host);
    else this.fallback.host.remove();
  }

  /** Makes this the one canvas in the layer. */
  show(canvas: HTMLCanvasElement | undefined): void {
    if (canvas === this.#canvas) return;
    this.#canvas?.remove();
    if ((this.#canvas = canvas)) this.root.prepend(canvas);
  }

  /** Moves onto the game's canvas, wherever the page has put that. */
  align(): void {
    const { element, over } = this;
    if (!over) return;
    const { style } = element;
    let [width, height] = [over.clientWidth, over.clientHeight];
    // Alone on the screen, a canvas keeps its shape.
    if (this.covered === over) {
      const scale = Math.min(width / over.width, height / over.height);
      [width, height] = [over.width * scale, over.height * scale];
    }
    Object.assign(style, { width: `${width}px`, height: `${height}px` });
    const { x, y } = this.locate(over);
    style.left = `${parseFloat(style.left) + x - width / 2}px`;
    style.top = `${parseFloat(style.top) + y - height / 2}px`;
    style.right = style.bottom = 'auto';
  }

  static check(host: unknown): void {
    if (!(host instanceof HTMLElement)) {
      throw new FanfareError(`a stage lies on an element, not on ${String(host)}: give one`);
    }
    if (host.matches(CHILDLESS)) {
      const fault = `a stage cannot lie inside a <${host.localName}>`;
      throw new FanfareError(`${fault}: give the element that holds it`);
    }
  }

  /** Its size in CSS pixels, which is nothing while it is hidden. */
  measure(): Viewport {
    const { host, element } = this;
    if (!this.#isWindow && getComputedStyle(host).position === 'static') {
      this.#position = host.style.position;
      host.style.position = 'relative';
    }
    this.align();
    const notches = this.#notches && getComputedStyle(this.#notches);
    const inset = (side: keyof Insets): [string, number] => [
      side,
      this.safe?.[side] ?? (parseFloat(notches?.getPropertyValue(`padding-${side}`) ?? '') || 0),
    ];
    const safe = Object.fromEntries(SIDES.map(inset));
    return { width: element.clientWidth, height: element.clientHeight, safe };
  }

  /** CSS pixels within the layer, even where the game has scaled it with a transform. */
  locate(where: Element | MouseEvent | Point): Point {
    let x, y;
    if (where instanceof Element) {
      const box = where.getBoundingClientRect();
      [x, y] = [box.left + box.width / 2, box.top + box.height / 2];
    } else if ('clientX' in where) [x, y] = [where.clientX, where.clientY];
    else return where;
    const { left, top, width } = this.element.getBoundingClientRect();
    const zoom = width / this.element.offsetWidth || 1;
    return { x: (x - left) / zoom, y: (y - top) / zoom };
  }

  /** Each is a new node, so that the same words are spoken again. */
  announce(text: string): void {
    this.#speech.append(Object.assign(document.createElement('p'), { textContent: text }));
    if (this.#speech.childElementCount > MOST_ANNOUNCEMENTS) this.#speech.firstChild?.remove();
  }

  remove(): void {
    this.element.remove();
    this.fallback.host.remove();
    const isShared = this.host.querySelector(':scope > [data-fanfare]') !== null;
    if (this.#position !== undefined && !isShared) this.host.style.position = this.#position;
  }
}
