/** Keeps a stage in view and in reach while a part of its game fills the screen. */

/** These show no children, so no stage can lie inside them. */
export const CHILDLESS = 'canvas, video, img, iframe';

/** The element inside `host` that fills the screen, if any. */
export function fullscreenWithin(host: HTMLElement): Element | undefined {
  let element = (host.getRootNode() as Partial<DocumentOrShadowRoot>).fullscreenElement;
  if (!element || !host.contains(element)) return undefined;
  while (element.shadowRoot?.fullscreenElement) element = element.shadowRoot.fullscreenElement;
  return element === host ? undefined : element;
}

/** Shows an element over one that fills the screen, or puts it back in the page. */
export function setOnTop(element: HTMLElement, isOnTop: boolean): void {
  // Safari has no popovers before 17.
  if (!('showPopover' in HTMLElement.prototype)) return;
  element.popover = null;
  if (!isOnTop) return;
  element.popover = 'manual';
  element.showPopover();
}
