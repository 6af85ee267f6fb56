/** The one sheet that floats over the page: a menu, a picker or a small editor. */

import { signal } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

import { clamp } from '../format.js';

const MARGIN_PX = 8;

/** The control that opened a sheet, or the pointer's place. */
export type Beside = Element | { clientX: number; clientY: number };

interface Popup {
  label: string;
  beside: Beside;
  render: () => JSX.Element;
}

const shown = signal<Popup & { serial: number }>();
let serial = 0;
let opener: Element | null = null;

export function showPopup(popup: Popup): void {
  // A button that was clicked does not get the focus back, as it would keep Space from playing.
  const focused = document.activeElement;
  if (!shown.peek())
    opener = focused?.matches('.bench .button:not(:focus-visible)') ? null : focused;
  shown.value = { ...popup, serial: (serial += 1) };
}

export function closePopup(): void {
  if (!shown.peek()) return;
  shown.value = undefined;
  if (opener instanceof HTMLElement || opener instanceof SVGElement) opener.focus();
}

export function PopupHost(): JSX.Element | null {
  const popup = shown.value;
  return popup ? <Sheet key={popup.serial} {...popup} /> : null;
}

function Sheet({ label, beside, render: Contents }: Popup): JSX.Element {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const sheet = ref.current;
    if (!sheet) return;
    const box =
      beside instanceof Element
        ? beside.getBoundingClientRect()
        : new DOMRect(beside.clientX, beside.clientY);
    const place = (): void => {
      const { offsetWidth: width, offsetHeight: height } = sheet;
      const top = box.bottom + height + 12 < innerHeight ? box.bottom + 4 : box.top - height - 4;
      sheet.style.left = `${clamp(box.left, MARGIN_PX, innerWidth - width - MARGIN_PX)}px`;
      sheet.style.top = `${clamp(top, MARGIN_PX, innerHeight - height - MARGIN_PX)}px`;
    };
    place();
    const sizes = new ResizeObserver(() => {
      const { top, height } = sheet.getBoundingClientRect();
      sheet.style.top = `${Math.min(top, innerHeight - height - MARGIN_PX)}px`;
    });
    sizes.observe(sheet);
    sheet.querySelector<HTMLElement>('input, button, [tabindex="0"]')?.focus();

    const listening = new AbortController();
    const leave = ({ target }: Event): void => {
      if (target instanceof Node && !sheet.contains(target)) shown.value = undefined;
    };
    addEventListener('pointerdown', leave, { signal: listening.signal, capture: true });
    addEventListener('focusin', leave, { signal: listening.signal });
    addEventListener('hashchange', closePopup, { signal: listening.signal });
    return () => {
      listening.abort();
      sizes.disconnect();
    };
  }, []);
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'Escape') closePopup();
    // Of the page's shortcuts, only undo reaches into a sheet.
    if (event.key.toLowerCase() !== 'z' || !(event.ctrlKey || event.metaKey))
      event.stopPropagation();
  };
  return (
    <div ref={ref} class="popup" role="dialog" aria-label={label} onKeyDown={onKeyDown}>
      <Contents />
    </div>
  );
}
