/** A real button over each action that the frame draws. */

import type { Overlay } from '../wire.js';

/** The game under a button must not take its press for its own. */
const PRESSES = [
  'pointerdown',
  'pointerup',
  'mousedown',
  'mouseup',
  'touchstart',
  'touchend',
  'click',
];

export class Buttons {
  readonly #shown = new Map<string, HTMLButtonElement>();
  #focusBefore: Element | null = null;

  constructor(
    private readonly root: ShadowRoot,
    private readonly autofocus: boolean,
    private readonly activate: (action: string) => void,
  ) {}

  /** `placement` is the stage's left, top and scale in CSS pixels. */
  show(buttons: Overlay['buttons'], placement: Float64Array): void {
    const [left = 0, top = 0, scale = 1] = placement;
    // Of two plays that offer one action, it is that of the one in front.
    const wanted = new Map(buttons.map(([action, ...rest]) => [action, rest]));
    const hadFocus = this.root.activeElement !== null;
    for (const [action, button] of this.#shown) {
      if (!wanted.has(action) && this.#shown.delete(action)) button.remove();
    }
    if (hadFocus && !this.root.activeElement && this.#focusBefore instanceof HTMLElement) {
      this.#focusBefore.focus({ preventScroll: true });
    }
    for (const [action, [label, [x, y, width, height]]] of wanted) {
      const isNew = !this.#shown.has(action);
      const button = this.#shown.get(action) ?? this.#add(action);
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
    this.#shown.set(action, button);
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
