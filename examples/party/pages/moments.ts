/** All that the game asks of Fanfare. The server sends facts, and the engine presents them. */

import { createStage, loadPack, type Fact, type Play, type Stage } from 'fanfare';
import party from 'fanfare/packs/party';

import type { Command, View } from './view.js';

export type Tap = 'select' | 'submit' | 'pass' | 'ready';

/** How long a moment with no button stays once it has settled. */
const LINGER = 2500;

const COMMANDS: Record<string, Command> = {
  'next-round': { do: 'next' },
  continue: { do: 'next' },
  later: { do: 'next' },
  start: { do: 'play', game: 'pulse-rush' },
  'quieter-finale': { do: 'play', game: 'quieter-finale' },
  'play-overtime': { do: 'consent', agreed: true },
  'play-rematch': { do: 'consent', agreed: true },
  'play-encore': { do: 'consent', agreed: true },
  'keep-tie': { do: 'consent', agreed: false },
  'no-thanks': { do: 'consent', agreed: false },
};

// It loads while the player types their name.
const pack = loadPack(party);

export class Moments {
  stage: Stage<unknown> | undefined;
  /** The play that has the whole screen. The game's own hides beneath it, and spoils nothing. */
  #covering: Play | undefined;
  #view: View;
  /** The latest fact of this screen, which an engine that loads late shows as a replay. */
  #latest: Fact | undefined;

  constructor(
    view: View,
    private readonly act: (screen: number, command: Command) => void,
    private readonly changed: () => void,
  ) {
    this.#view = view;
    // Without the engine the game is plainer, and just as playable.
    this.#open(view.you ?? undefined).catch(reportError);
  }

  get isCovering(): boolean {
    return this.#covering !== undefined;
  }

  async #open(viewer: string | undefined): Promise<void> {
    const stage = await createStage(document.body, await pack, { viewer });
    stage.on('decision', (decision) => console.debug(JSON.stringify(decision)));
    stage.on('action', ({ action, id }) => this.#choose(action, Number(id?.round)));
    this.stage = stage;
    if (this.#latest) this.#present({ ...this.#latest, replay: true });
    this.changed();
  }

  show(view: View, facts: Fact[]): void {
    const before = this.#view;
    this.#view = view;
    if (view.screen_number !== before.screen_number) {
      // Nothing of a screen outlives it, except the answer that just beat a deadline.
      const round = this.#latest?.id;
      if (typeof round === 'object' && before.screen.is !== 'rush-leg') {
        this.stage?.cancel({ ...round, outcome: undefined });
      }
      this.#latest = this.#covering = undefined;
    }
    if (view.game !== before.game) this.stage?.cancel();
    // A phone has no part in a game on the shared device, and so no say in its offers.
    if (view.you !== null && 'shared' in view.screen && view.screen.shared) return;
    for (const fact of facts) this.#present(fact);
  }

  tap(action: Tap, button: Element): void {
    this.stage?.send({ kind: 'tap', data: { action, ...this.stage.toStage(button) } });
  }

  destroy(): void {
    this.stage?.destroy();
  }

  #present(fact: Fact): void {
    const { stage } = this;
    this.#latest = fact;
    if (!stage) return;
    const play = stage.send(fact.kind === 'fix' ? this.#placed(fact, stage) : fact);
    const isShown = play.decisions.some(({ as }) => ['live', 'still', 'held'].includes(as));
    // An answer or a fix plays over the game, which goes on.
    if (!isShown || fact.kind === 'answer' || fact.kind === 'fix') return;
    this.#covering = play;
    void play.left.then(() => this.#uncover(play));
    // A link stays for as long as the host likes.
    if (fact.kind !== 'link') void play.ended.then(() => this.#linger(play));
  }

  /** Only the page knows where the thing that is being mended lies. */
  #placed(fact: Fact, stage: Stage<unknown>): Fact {
    const spot = document.querySelector('[data-fix]');
    return { ...fact, data: { ...(fact.data as object), ...(spot && stage.toStage(spot)) } };
  }

  /** A moment with no button goes after a while, or at a tap. */
  #linger(play: Play): void {
    const leave = (): void => {
      removeEventListener('click', leave);
      clearTimeout(timer);
      if (this.#covering !== play || this.stage?.actions.length) return;
      // Behind the settings sheet a moment is held, and has no actions until it resumes.
      if (document.querySelector('dialog[open]')) return this.#linger(play);
      this.stage?.dismiss();
      this.#uncover(play);
    };
    const timer = setTimeout(leave, LINGER);
    addEventListener('click', leave);
  }

  #choose(action: string, screen: number): void {
    const command = COMMANDS[action];
    // The host cannot agree for anyone. The screen beneath shows who has.
    const isHostsYes = command?.do === 'consent' && command.agreed && this.#view.you === null;
    if (command && !isHostsYes) this.act(screen, command);
    this.#uncover(this.#covering);
  }

  /** However a play leaves, the game's screen returns. One that is sent away fades out over it. */
  #uncover(play: Play | undefined): void {
    if (this.#covering !== play) return;
    this.#covering = undefined;
    this.changed();
  }
}
