import { Assets, Sprite, type Texture } from 'pixi.js';

const FILES = import.meta.glob<string>('../art/*.svg', { eager: true, import: 'default' });

export async function loadArt(): Promise<void> {
  const each = Object.entries(FILES).map(([path, src]) => ({
    alias: /(\w+)\.svg$/.exec(path)![1]!,
    src,
    data: { resolution: 2, autoGenerateMipmaps: true },
  }));
  await Assets.load(each);
}

/** One of the files in `art/`, about its middle. */
export function sprite(name: string): Sprite {
  return new Sprite({ texture: Assets.get<Texture>(name), anchor: 0.5 });
}
