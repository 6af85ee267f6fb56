/** Calls back when an element's size or the screen's density changes, until `signal` aborts. */
export function watchSize(element: Element, changed: () => void, signal: AbortSignal): void {
  const observer = new ResizeObserver(changed);
  observer.observe(element);
  signal.addEventListener('abort', () => observer.disconnect(), { once: true });

  const watchDensity = (): void => {
    const moved = (): void => {
      watchDensity();
      changed();
    };
    const query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    query.addEventListener('change', moved, { once: true, signal });
  };
  watchDensity();
}
