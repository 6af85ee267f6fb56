/** The hearts, the score and the menu, which are the page's own elements. */

import { FOES } from '../rules/foes.js';
import { HEARTS, powersOf } from '../rules/fox.js';
import type { Game } from '../rules/state.js';
import { LAST_WAVE } from '../rules/waves.js';

export function element<T extends HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

const hearts = Array.from({ length: HEARTS }, () => document.createElement('i'));
element('hearts').append(...hearts);

export function showHud({ fox, foes, wave, coins, score }: Game): void {
  hearts.forEach((heart, index) => heart.classList.toggle('lost', index >= fox.hearts));
  element('hearts').ariaLabel = `${fox.hearts} of ${HEARTS} hearts`;
  write('level', `Level ${fox.level}`);
  write('wave', wave > LAST_WAVE ? 'The Jelly King' : `Wave ${wave} of ${LAST_WAVE}`);
  write('coins', String(coins));
  write('score', score.toLocaleString('en'));
  const needed = powersOf(fox).gems;
  element<HTMLProgressElement>('growth').value = needed < Infinity ? fox.gems / needed : 1;
  const [king, bar] = [
    foes.find(({ kind }) => kind === 'king'),
    element<HTMLProgressElement>('king'),
  ];
  bar.hidden = !king;
  bar.value = (king?.health ?? 0) / FOES.king.health;
}

export function showEnding({ phase, score, bestCombo }: Game): void {
  const verdict = phase === 'won' ? 'The king is toast!' : 'The jellies got you.';
  write('outcome', `${verdict} ${score.toLocaleString('en')} points, best combo ${bestCombo}.`);
  write('play', 'Play again');
  element('menu').hidden = false;
  element('play').focus();
}

function write(id: string, text: string): void {
  if (element(id).textContent !== text) element(id).textContent = text;
}
