/** A real button over each action that the frame draws. */

import type { Overlay } from '../wire.js';
import type { Layer } from './layer.js';

/** The game under a button must not take its press for its own. */
const PRESSES = [
  'pointerdown',
  'pointerup',
  'mousedown',
  'mouseup',
  'touchstart',
  'touchend',
  'click',
] as const;

/** Buttons in one place on the page. */
class ButtonSet {
  readonly shown = new Map<string, HTMLButtonElement>();
  #focusBefore: Element | null = null;

  constructor(
    private readonly root: ShadowRoot,
    private readonly autofocus: boolean,
    private readonly activate: (action: string) => void,
  ) {}

  show(buttons: Overlay['buttons'], placement: Float64Array): void {
    const [left = 0, top = 0, scale = 1] = placement;
    // Of two plays that offer one action, it is that of the one in front.
    const wanted = new Map(buttons.map(([action, ...rest]) => [action, rest]));
    const hadFocus = this.root.activeElement !== null;
    for (const [action, button] of this.shown) {
      if (!wanted.has(action) && this.shown.delete(action)) button.remove();
    }
    if (hadFocus && !this.root.activeElement && this.#focusBefore instanceof HTMLElement) {
      this.#focusBefore.focus({ preventScroll: true });
    }
    for (const [action, [label, [x, y, width, height]]] of wanted) {
      const isNew = !this.shown.has(action);
      const button = this.shown.get(action) ?? this.#add(action);
      if (button.getAttribute('aria-label') !== label) button.setAttribute('aria-label', label);
      Object.assign(button.style, {
        left: `${left + (x + width / 2) * scale}px`,
        top: `${top + (y + height / 2) * scale}px`,
        width: `${width * scale}px`,
        height: `${height * scale}px`,
      });
      if (isNew && this.autofocus) this.#offerFocus(button);
    }
  }

  #add(action: string): HTMLButtonElement {
    const button = Object.assign(document.createElement('button'), { type: 'button' });
    button.dataset.action = action;
    button.onclick = () => this.activate(action);
    for (const press of PRESSES) {
      button.addEventListener(press, (event) => event.stopPropagation(), { passive: true });
    }
    button.onkeydown = (event) => {
      if (event.key !== 'Enter' && event.key !== ' ') return;
      event.stopPropagation();
      // A key that was already down for the game is no choice.
      if (event.repeat) event.preventDefault();
    };
    this.shown.set(action, button);
    return this.root.appendChild(button);
  }

  /** Never away from someone who is typing. */
  #offerFocus(button: HTMLButtonElement): void {
    const focused = document.activeElement;
    const isTyping = focused?.matches('input, textarea, select, [contenteditable]');
    if (isTyping || this.root.activeElement) return;
    this.#focusBefore = focused;
    button.focus({ preventScroll: true });
  }
}

/**
 * Over a canvas that fills the screen by itself, the layer is inert. Twins of its buttons in the
 * canvas's fallback content then serve keys and screen readers, and presses are matched by place.
 */
export class Buttons {
  readonly #visible: ButtonSet;
  readonly #twins: ButtonSet;
  /** The action that the press under way began on. */
  #pressed: string | undefined;

  constructor(
    private readonly layer: Layer,
    autofocus: boolean,
    private readonly activate: (action: string) => void,
    signal: AbortSignal,
  ) {
    this.#visible = new ButtonSet(layer.root, autofocus, activate);
    this.#twins = new ButtonSet(layer.fallback, autofocus, activate);
    for (const change of ['focusin', 'focusout']) {
      layer.fallback.addEventListener(change, () => this.#showFocus(), { signal });
    }
    const options = { capture: true, passive: true, signal };
    for (const press of PRESSES) addEventListener(press, (event) => this.#match(event), options);
  }

  /** `placement` is the stage's left, top and scale in CSS pixels. */
  show(buttons: Overlay['buttons'], placement: Float64Array): void {
    this.#visible.show(buttons, placement);
    this.#twins.show(this.layer.covered ? buttons : [], placement);
    this.#showFocus();
  }

  /** Takes them away, so that the next `show` offers the focus afresh. */
  clear(): void {
    this.show([], new Float64Array());
  }

  #showFocus(): void {
    for (const [action, button] of this.#visible.shown) {
      const isFocused = this.#twins.shown.get(action)?.matches(':focus-visible');
      button.classList.toggle('focused', isFocused ?? false);
    }
  }

  #match(event: MouseEvent | TouchEvent): void {
    if (event.composedPath()[0] !== this.layer.covered) return;
    if (event.type === 'pointerdown') this.#pressed = this.#actionAt(event as MouseEvent);
    const action = this.#pressed;
    if (action === undefined) return;
    event.stopPropagation();
    if (event.type !== 'click') return;
    this.#pressed = undefined;
    if (this.#actionAt(event as MouseEvent) === action) this.activate(action);
  }

  #actionAt({ clientX: x, clientY: y }: MouseEvent): string | undefined {
    // A locked pointer is nowhere.
    if (document.pointerLockElement) return undefined;
    return [...this.#visible.shown].reverse().find(([, button]) => {
      const { left, top, right, bottom } = button.getBoundingClientRect();
      return x >= left && x < right && y >= top && y < bottom;
    })?.[0];
  }
}
