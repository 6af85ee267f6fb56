// The same sprites in each library: they fly, fall, spin and fade. Each starts, and gives its canvas
// and a function that draws the frame at a time.

import { Application, Particle, ParticleContainer, Texture } from 'pixi.js';

import { createStage } from '/dist/index.js';
import { createPixiStage } from '/dist/pixi.js';

const COUNT = 10_000;
const [WIDTH, HEIGHT] = [640, 360];
/** Pixels to one of the pack's stage units. */
const UNIT = WIDTH / 1920;
const STAR = 'swarm/images/star.svg';
const QUIET = { audio: false, memory: false };

const between = (least, most) => least + (most - least) * Math.random();

function box() {
  const element = document.body.appendChild(document.createElement('div'));
  element.style.cssText = `width: ${WIDTH}px; height: ${HEIGHT}px`;
  return element;
}

async function application() {
  const app = new Application();
  await app.init({
    width: WIDTH,
    height: HEIGHT,
    autoStart: false,
    backgroundAlpha: 0,
    preserveDrawingBuffer: true,
  });
  box().append(app.canvas);
  app.ticker.lastTime = 0;
  return app;
}

async function star() {
  const image = Object.assign(new Image(), { src: STAR });
  await image.decode();
  return createImageBitmap(image);
}

/** The burst starts again in each round, which is not timed. */
const again = (stage) => () => (stage.cancel(), stage.send('swarm', {}));

window.swarms = {
  async Fanfare() {
    const options = { ...QUIET, manual: true, renderer: 'webgl' };
    const stage = await createStage(box(), '/bundle/swarm.fanfare', options);
    const canvas = stage.element.shadowRoot.querySelector('canvas');
    // A canvas that is off the page keeps its picture until it is read.
    canvas.remove();
    return { canvas, restart: again(stage), frame: (time) => stage.tick(time) };
  },

  async 'Fanfare in Pixi'() {
    const app = await application();
    const stage = await createPixiStage(app, '/bundle/swarm.fanfare', QUIET);
    return { canvas: app.canvas, restart: again(stage), frame: (time) => app.ticker.update(time) };
  },

  async ParticleContainer() {
    const [app, texture] = [await application(), Texture.from(await star())];
    const dynamicProperties = { position: true, rotation: true, color: true };
    const container = app.stage.addChild(new ParticleContainer({ dynamicProperties }));
    const motes = Array.from({ length: COUNT }, () => {
      const scale = (between(12, 24) * UNIT) / 16;
      const look = { texture, anchorX: 0.5, anchorY: 0.5, scaleX: scale, scaleY: scale };
      const sprite = container.addParticle(new Particle(look));
      return {
        sprite,
        across: 0.5,
        down: 0.5,
        spin: between(-3, 3),
        fading: between(1 / 4, 1 / 3),
      };
    });
    app.ticker.add(({ deltaMS }) => {
      const seconds = deltaMS / 1000;
      for (const mote of motes) {
        const { sprite } = mote;
        mote.down += 40 * UNIT * seconds;
        sprite.x += mote.across * seconds;
        sprite.y += mote.down * seconds;
        sprite.rotation += mote.spin * seconds;
        sprite.alpha -= mote.fading * seconds;
      }
    });
    const restart = () => {
      for (const mote of motes) {
        const [way, speed] = [between(0, 2 * Math.PI), between(20, 120) * UNIT];
        [mote.across, mote.down] = [Math.cos(way) * speed, Math.sin(way) * speed];
        const [x, y] = [between(360, 1560) * UNIT, between(290, 790) * UNIT];
        Object.assign(mote.sprite, { x, y, alpha: 1 });
      }
    };
    return { canvas: app.canvas, restart, frame: (time) => app.ticker.update(time) };
  },

  async tsParticles() {
    // It has no way to be stepped but by its own animation frames.
    const waiting = [];
    const { tsParticles, loadSlim, requestAnimationFrame } = window;
    window.requestAnimationFrame = (callback) => waiting.push(callback);
    await loadSlim(tsParticles);
    const particles = {
      number: { value: COUNT },
      shape: {
        type: 'image',
        options: { image: { src: await starAsPng(), width: 16, height: 16 } },
      },
      size: { value: { min: 6 * UNIT, max: 12 * UNIT } },
      move: {
        enable: true,
        speed: { min: 0.2, max: 1 },
        gravity: { enable: true, acceleration: 0.1 },
      },
      rotate: { value: { min: 0, max: 360 }, animation: { enable: true, speed: 20 } },
      opacity: { value: { min: 0.1, max: 1 }, animation: { enable: true, speed: 0.3 } },
    };
    const options = { fullScreen: false, pauseOnBlur: false, pauseOnOutsideViewport: false };
    const element = box();
    const container = await tsParticles.load({ element, options: { ...options, particles } });
    if (container.particles.count !== COUNT) throw new Error('tsParticles lost particles');
    await new Promise((loaded) => setTimeout(loaded, 500));
    window.requestAnimationFrame = requestAnimationFrame;
    const frame = (time) => {
      window.requestAnimationFrame = (callback) => waiting.push(callback);
      for (const callback of waiting.splice(0)) callback(time);
      window.requestAnimationFrame = requestAnimationFrame;
    };
    return { canvas: element.querySelector('canvas'), restart() {}, frame, frames: 3 };
  },
};

async function starAsPng() {
  const canvas = Object.assign(document.createElement('canvas'), { width: 16, height: 16 });
  canvas.getContext('2d').drawImage(await star(), 0, 0);
  return canvas.toDataURL();
}
