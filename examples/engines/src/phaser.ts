import hit from 'fanfare/packs/juice/hit';
import { createPhaserStage } from 'fanfare/phaser';
import Phaser from 'phaser';

import meadow from './meadow.svg';
import body from './slime.svg';

class Meadow extends Phaser.Scene {
  preload(): void {
    this.load.svg('meadow', meadow).svg('slime', body);
  }

  async create(): Promise<void> {
    this.add.image(480, 270, 'meadow');
    const slime = this.add.image(480, 330, 'slime');
    // A hit stop holds this bounce, as it slows the scene's tweens.
    this.tweens.add({
      targets: slime,
      y: 300,
      duration: 470,
      ease: 'Sine.Out',
      yoyo: true,
      repeat: -1,
    });

    const stage = await createPhaserStage(this, hit);
    stage.bind('slime', slime);
    this.input.on('pointerdown', () =>
      stage.send('hit', { target: 'slime', amount: 12, ...stage.locate(slime) }),
    );
  }
}

const parent = document.querySelector('main');
new Phaser.Game({ parent, width: 960, height: 540, scene: Meadow, banner: false });
