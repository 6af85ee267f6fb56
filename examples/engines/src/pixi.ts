import hit from 'fanfare/packs/juice/hit';
import { createPixiStage } from 'fanfare/pixi';
import { Application, Assets, Container, Sprite, type Texture } from 'pixi.js';

import meadow from './meadow.svg';
import body from './slime.svg';

const app = new Application();
await app.init({ width: 960, height: 540, resolution: devicePixelRatio, autoDensity: true });
document.querySelector('main')!.append(app.canvas);

const world = app.stage.addChild(new Container());
const add = async (url: string, x: number, y: number): Promise<Sprite> =>
  world.addChild(new Sprite({ texture: await Assets.load<Texture>(url), anchor: 0.5, x, y }));
await add(meadow, 480, 270);
const slime = await add(body, 480, 330);

// A hit stop holds this bounce, as it slows `deltaMS`.
let time = 0;
app.ticker.add(({ deltaMS }) => (slime.y = 330 - 30 * Math.abs(Math.sin((time += deltaMS) / 300))));

const stage = await createPixiStage(app, hit, { world });
stage.bind('slime', slime);
app.canvas.onclick = () =>
  stage.send('hit', { target: 'slime', amount: 12, ...stage.locate(slime) });
