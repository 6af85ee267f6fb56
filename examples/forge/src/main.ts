import craft from 'fanfare/packs/craft';
import { createPhaserStage } from 'fanfare/phaser';
import Phaser from 'phaser';

import { BANDS, type Result } from './bands.js';
import { Smithy } from './smithy.js';

const parent = document.querySelector<HTMLElement>('#game')!;
const strike = document.querySelector<HTMLButtonElement>('#strike')!;
const mute = document.querySelector<HTMLButtonElement>('#mute')!;
const record = document.querySelector('#record')!;

const smithy = new Smithy();
new Phaser.Game({
  parent,
  scene: smithy,
  banner: false,
  backgroundColor: '#0d0709',
  scale: { mode: Phaser.Scale.RESIZE },
});
await smithy.ready;

// Phaser draws the moments, so their light adds to the fire's.
const stage = await createPhaserStage(smithy, craft);

// The game's own fire answers a beat of the moment.
stage.on('marker', ({ name }) => name === 'reveal' && smithy.flare());

const made: Result[] = [];

async function forge(): Promise<void> {
  if (strike.disabled) return;
  strike.disabled = true;
  const result = await smithy.strike();
  made.push(result);

  const { item, band, art } = result;
  await stage.send('craft', { item, band, art, maker: 'You' }).action;

  const best = BANDS.find((one) => made.includes(one)) ?? result;
  record.textContent = `${made.length} forged · best: ${best.item}`;
  heat();
}

function heat(): void {
  smithy.heat();
  strike.disabled = false;
  strike.focus();
}

strike.onclick = () => void forge();
smithy.input.on('pointerdown', () => void forge());
mute.onclick = () => {
  stage.configure({ muted: !stage.settings.muted });
  mute.setAttribute('aria-pressed', String(stage.settings.muted));
};
heat();
