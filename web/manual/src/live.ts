/** An example that plays where it stands: once, in silence, as it comes into view, and then when asked. */

import { loadPack, type Pack } from 'fanfare';
import { createPreview, type Preview } from 'fanfare/preview';

const packs = new Map<string, Promise<Pack>>();
const prefersStill = matchMedia('(prefers-reduced-motion: reduce)');

class LiveExample extends HTMLElement {
  #preview: Promise<Preview> | undefined;

  connectedCallback(): void {
    const example = this.getAttribute('example') ?? '';
    const [button, canvas] = [document.createElement('button'), document.createElement('canvas')];
    const caption = Object.assign(document.createElement('span'), { textContent: example });
    button.ariaLabel = `Play ${example}, with sound`;
    button.append(canvas, caption);
    this.replaceChildren(button);

    const play = async (muted: boolean): Promise<void> => {
      const preview = await (this.#preview ??= this.#open(canvas, example));
      preview.update({ settings: { muted, haptics: false, reduced_motion: prefersStill.matches } });
      preview.seek(0);
      preview.play();
    };
    button.addEventListener('click', () => void play(false));
    const watcher = new IntersectionObserver(
      (entries) => {
        if (!entries.some((entry) => entry.isIntersecting)) return;
        watcher.disconnect();
        void play(true);
      },
      { threshold: 0.6 },
    );
    watcher.observe(this);
  }

  async #open(canvas: HTMLCanvasElement, example: string): Promise<Preview> {
    const url = this.getAttribute('pack') ?? '';
    const pack = packs.get(url) ?? loadPack(url, { lazy: true });
    packs.set(url, pack);
    const preview = createPreview(canvas, await pack, { example });
    preview.on('playing', (isPlaying) => {
      this.toggleAttribute('playing', isPlaying);
      // A moment that clears would leave a blank stage.
      if (!isPlaying) preview.seek(restingTime(preview));
    });
    return preview;
  }
}

/** Where the last live play is still whole. */
function restingTime({ trace }: Preview): number {
  const decision = trace.events.findLast((it) => it.event === 'decision' && it.as === 'live');
  if (decision?.event !== 'decision') return trace.settled;
  return decision.at + (decision.duration ?? 0) * (decision.level === 'response' ? 0.3 : 0.98);
}

customElements.define('live-example', LiveExample);
