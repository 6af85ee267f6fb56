/** The one passing message. */

import { signal } from '@preact/signals';

import { messageOf } from '../format.js';

export const notice = signal<{ text: string; isFault: boolean }>();

let timer: number | undefined;

export function tell(text: string, isFault = false): void {
  notice.value = { text, isFault };
  clearTimeout(timer);
  timer = setTimeout(() => (notice.value = undefined), isFault ? 9000 : 2500);
}

export function complain(fault: unknown): void {
  tell(messageOf(fault), true);
}
