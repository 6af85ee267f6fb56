/** Gives a running stage a newer bundle of its pack, in development. */

import type { LiveStage } from '../stage/stage.js';
import type { Input } from '../wire.js';
import { LoadedPack } from './pack.js';

export class Reloader {
  /** What a new engine must be told again: where anchors and the camera are, and what has paused the game. */
  readonly #standing = new Map<string, Input>();

  constructor(
    private readonly stage: LiveStage,
    private readonly life: AbortSignal,
    private readonly onInput?: (input: Input) => void,
  ) {
    this.#listen();
  }

  async reload(bytes: ArrayBuffer): Promise<void> {
    const fresh = await LoadedPack.load(bytes, {});
    if (!this.life.aborted) {
      // Every part of the stage holds its pack, so the two change contents.
      const { pack } = this.stage;
      const old = { ...pack };
      Object.assign(pack, fresh);
      Object.assign(fresh, old);
      this.stage.reopen();
      for (const input of this.#standing.values()) this.stage.input(input);
      this.#listen();
    }
    fresh.destroy();
  }

  #listen(): void {
    const { screen } = this.stage;
    const give = screen.input.bind(screen);
    screen.input = (now, json) => {
      if (!this.life.aborted) this.#note(JSON.parse(json) as Input);
      return give(now, json);
    };
  }

  #note(input: Input): void {
    const pause = `pause ${'cause' in input ? input.cause : ''}`;
    if (input.do === 'move') this.#standing.set(`move ${input.anchor}`, input);
    else if (input.do === 'camera') this.#standing.set('camera', input);
    else if (input.do === 'interrupt') this.#standing.set(pause, input);
    else if (input.do === 'resume') this.#standing.delete(pause);
    this.onInput?.(input);
  }
}
