import { Application, Container, Graphics } from 'pixi.js';

import { createPixiStage } from '/dist/pixi.js';

export async function start(parent, pack, options, preference) {
  const app = new Application();
  await app.init({ width: 480, height: 270, background: 0x202020, autoStart: false, preference });
  parent.append(app.canvas);
  const square = (side, color, x) =>
    new Graphics({ x, y: 135 }).rect(-side / 2, -side / 2, side, side).fill(color);
  const world = app.stage.addChild(new Container({ x: -100 }));
  const slime = world.addChild(square(40, 0x0000ff, 220));
  const stage = await createPixiStage(app, pack, { world, ...options });
  app.stage.addChild(square(80, 0x00ff00, 360));

  const clock = { logic: 0 };
  app.ticker.add(({ deltaMS }) => (clock.logic += deltaMS));
  app.ticker.lastTime = 0;
  return {
    stage,
    slime,
    clock,
    canvas: app.canvas,
    frame: (time) => app.ticker.update(time),
    pose: () => [slime.x, slime.y, slime.scale.x, slime.filters?.length ?? 0, world.x],
    end: () => app.destroy(),
  };
}
