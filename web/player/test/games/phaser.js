import { createPhaserStage } from '/dist/phaser.js';

export async function start(parent, pack, options, [folder, type]) {
  const script = Object.assign(document.createElement('script'), {
    src: `/modules/${folder}/dist/phaser.min.js`,
  });
  await new Promise((loaded) => (document.head.appendChild(script).onload = loaded));
  const { Phaser } = window;
  const clock = { logic: 0 };
  const scene = await new Promise((created) => {
    new Phaser.Game({
      parent,
      type: Phaser[type],
      width: 480,
      height: 270,
      banner: false,
      audio: { noAudio: true },
      backgroundColor: 0x202020,
      scene: {
        create() {
          created(this);
        },
        update: (_, delta) => (clock.logic += delta),
      },
    });
  });
  const { game } = scene;
  game.loop.raf.stop();
  const blue = scene.textures.createCanvas('blue', 40, 40);
  Object.assign(blue.context, { fillStyle: '#00f' }).fillRect(0, 0, 40, 40);
  blue.refresh();
  const slime = scene.add.image(220, 135, 'blue');
  const hud = scene.add.rectangle(360, 135, 80, 80, 0x00ff00);
  scene.cameras.main.setScroll(100, 0).ignore(hud);
  const stage = await createPhaserStage(scene, pack, options);
  scene.cameras.add().ignore(slime);

  clock.logic = 0;
  let last = 0;
  return {
    stage,
    slime,
    clock,
    canvas: game.canvas,
    frame: (time) => game.step(time, -last + (last = time)),
    pose: () => [slime.x, slime.y, slime.scaleX, slime.isTinted, scene.cameras.main.scrollX],
    end: () => game.scene.stop(scene),
  };
}
