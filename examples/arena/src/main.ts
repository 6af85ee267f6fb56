import { listen } from './controls.js';
import { addFeedback } from './feedback.js';
import { autopilot } from './rules/autopilot.js';
import { newGame, STEP, step } from './rules/game.js';
import type { Game } from './rules/state.js';
import { element, showEnding, showHud } from './view/hud.js';
import { Scene } from './view/scene.js';

/** The ending has the screen to itself for this long. */
const ENDING_SECONDS = { won: 6.5, lost: 4 };
/** The game behind the title: its seed, and the second that it opens at. */
const SHOW = { seed: 1, from: 30 };

const [menu, play] = [element('menu'), element<HTMLButtonElement>('play')];
const toggle = element<HTMLInputElement>('feedback');
const asked = new URLSearchParams(location.search);
const prefersStillness = matchMedia('(prefers-reduced-motion: reduce)');

function isOver(game: Game): game is Game & { phase: 'won' | 'lost' } {
  return game.phase === 'won' || game.phase === 'lost';
}

async function main(): Promise<void> {
  const scene = await Scene.open(element('game'));
  const anchors = { counter: element('purse'), growth: element('growth') };
  const feedback = await addFeedback(scene, anchors, toggle);
  const intentOf = listen(scene.app.canvas, (point) => scene.world.toLocal(point));
  let game: Game;
  let isShow = true;
  let [unspent, sinceEnd] = [0, 0];

  const start = (from = 0): void => {
    const seed = Number(asked.get('seed')) || (isShow ? SHOW.seed : Date.now());
    game = newGame(seed, scene.field, () => {});
    while (game.time < from && !isOver(game)) step(game, autopilot(game));
    game.tell = feedback.tell;
    feedback.clear();
    scene.clear();
    sinceEnd = 0;
  };

  // A hit stop or slow motion makes `deltaMS` smaller, and the rules need know nothing of it.
  scene.app.ticker.add(({ deltaMS }) => {
    game.field = scene.field;
    if (!(isShow && prefersStillness.matches)) unspent += deltaMS / 1000;
    for (; unspent >= STEP; unspent -= STEP) {
      step(game, isShow ? autopilot(game) : intentOf(game.fox));
      if (isOver(game)) sinceEnd += STEP;
    }
    scene.show(game);
    showHud(game);
    if (!isOver(game) || sinceEnd < ENDING_SECONDS[game.phase]) return;
    if (isShow) start();
    else if (menu.hidden) showEnding(game);
  });

  play.onclick = () => {
    [isShow, menu.hidden] = [false, true];
    start();
  };
  start(Number(asked.get('watch') ?? SHOW.from));
  menu.hidden = asked.has('watch');
  play.disabled = false;
  play.focus();
}

addEventListener('keydown', ({ code, ctrlKey, metaKey }) => {
  if (code === 'KeyF' && !ctrlKey && !metaKey) toggle.click();
});
// A switch that was clicked would keep the focus, and with it Space.
toggle.closest('label')!.onpointerup = () => setTimeout(() => toggle.blur());

// Not awaited: once bundled, the modules that Pixi loads on demand wait for this one to finish.
void main();
