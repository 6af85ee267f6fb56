/** Opens an engine on a preview's script. */

import { Ground, Screen, Tools } from '../../wasm/bindings.js';
import { call, fromJson, toJson } from '../engine.js';
import type { LoadedPack } from '../pack/pack.js';
import type { ExampleInfo, Trace, Viewport } from '../wire.js';
import { describe, loadTools } from './tools.js';
import type { PreviewOptions } from './types.js';

const LANDSCAPE: Viewport = { width: 1920, height: 1080 };

export interface OpenScript {
  screen: Screen;
  tools: Tools;
  trace: Trace;
  viewport: Viewport;
  free(): void;
}

const examples = new WeakMap<LoadedPack, ExampleInfo[]>();

export function openScript(pack: LoadedPack, options: PreviewOptions): OpenScript {
  const { example, script, backdrop, viewport = LANDSCAPE } = options;
  const viewer = options.viewer === undefined ? viewerOf(pack, example) : options.viewer;
  const text = typeof script === 'object' ? script.map(toJson).join('\n') : script;
  const ground = backdrop === undefined ? Ground.Example : backdrop ? Ground.Capture : Ground.Bare;
  const screen = new Screen(pack.bundle, viewer);
  let tools;
  try {
    loadTools();
    tools = call(() => {
      screen.input(0, toJson({ ...options.settings, do: 'settings' }));
      screen.input(0, toJson({ ...viewport, do: 'viewport' }));
      return new Tools(screen, example, text, ground, options.before ?? false);
    });
  } catch (fault) {
    screen.free();
    throw fault;
  }
  const hasArea = viewport.width * viewport.height > 0;
  const trace = fromJson<Trace>(tools.trace());
  trace.length = options.length ?? trace.length;
  const free = (): void => [screen, tools].forEach((part) => part.free());
  return { screen, tools, trace, viewport: hasArea ? viewport : LANDSCAPE, free };
}

function viewerOf(pack: LoadedPack, example: string | undefined): string | undefined {
  if (example === undefined) return undefined;
  if (!examples.has(pack)) examples.set(pack, describe(pack).examples);
  return examples.get(pack)?.find(({ name }) => name === example)?.viewer;
}
