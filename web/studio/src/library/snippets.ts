/** The lines that use a preset or an effect, in a pack and in each host. */

import type { FieldType } from 'fanfare/internal';

import type { PackSummary } from '../data/wire.js';
import type { Item, Values } from './items.js';
import { inline, JAVASCRIPT, JSON_DATA, LUA, quoted, TOML } from './literals.js';

/** The pack that an item is in. */
export interface Home extends Pick<PackSummary, 'name' | 'origin' | 'path'> {
  split: boolean;
  pixel: number;
  colors: string[];
  images: string[];
}

/** What a game does to play it. */
interface Use {
  /** A built-in name, or a folder. */
  pack: string;
  /** Its module on npm, if it is built in. */
  module?: string;
  kind: string;
  data: Values;
  /** The object that it drives. */
  target?: string;
}

/** Where the lines of a pack are meant to go. */
const NEW_PACK = 'my-pack';

const GAMES = {
  Web: (use: Use) => [
    ...imports(use, 'createStage', 'fanfare'),
    `const stage = await createStage(element, ${source(use)});`,
    `stage.${send(use)};`,
  ],
  Pixi: (use: Use) => adapter(use, 'Pixi', `app, ${source(use)}, { world }`, 'sprite'),
  Phaser: (use: Use) => adapter(use, 'Phaser', `this, ${source(use)}`, 'sprite'),
  'three.js': (use: Use) => [
    ...adapter(use, 'Three', `renderer, ${source(use)}`, 'mesh'),
    '// In each frame: update(stage.tick(now)); stage.render(scene, camera);',
  ],
  React: (use: Use) => [
    ...imports(use, 'useStage', 'fanfare/react'),
    `const { ref, stage } = useStage(${source(use)});`,
    `const play = () => stage?.${send(use)};`,
    'return <main ref={ref} onClick={play} />;',
  ],
  Bevy: ({ pack, module, kind, data, target }: Use) => [
    `app.add_plugins(FanfarePlugin::${module ? 'builtin' : 'new'}(${quoted(pack)}));`,
    '// In a system with `mut commands: Commands, mut inputs: MessageWriter<FanfareInput>`:',
    'commands.spawn((Camera2d, FanfareCamera));',
    ...(target ? [`commands.spawn((sprite, FanfareTarget::new(${quoted(target)})));`] : []),
    `let data = serde_json::json!(${inline(data, JSON_DATA)});`,
    `inputs.write(Fact::new(${quoted(kind)}, &data).into());`,
  ],
  C: ({ pack, kind, data }: Use) => [
    `Fanfare *fanfare = fanfare_open(${quoted(pack)}, NULL);`,
    `fanfare_input(fanfare, now, ${quoted(inline({ do: 'fact', kind, data }, JSON_DATA))});`,
    '// In each frame: fanfare_tick, fanfare_feedback and fanfare_mesh.',
  ],
  'C#': ({ pack, kind, data }: Use) => [
    `using var stage = new Stage(${quoted(pack)});`,
    `stage.Fact(${quoted(kind)})${Object.entries(data).map(setter).join('')}.Send();`,
    '// In each frame: stage.Update, stage.Feedback and stage.Mesh.',
  ],
  LÖVE: ({ pack, kind, data }: Use) => [
    'local fanfare = require("fanfare")',
    `function love.load() stage = fanfare.open(${quoted(pack)}) end`,
    'function love.update(dt) dt = stage:update(dt) end',
    'function love.draw() stage:draw() end',
    `function love.keypressed() stage:send(${quoted(kind)}, ${inline(data, LUA)}) end`,
  ],
};

export type Host = 'Pack' | keyof typeof GAMES;
export const HOSTS = ['Pack', ...Object.keys(GAMES)] as Host[];

export function snippet(host: Host, home: Home, item: Item, values: Values): string {
  const given = item.fact.fields.flatMap(({ name, default: usual }) => {
    const value = values[name] ?? usual;
    return JSON.stringify(value) === JSON.stringify(usual) ? [] : [[name, value] as const];
  });
  const data = Object.fromEntries(given);
  if (host === 'Pack') return packLines(home, item, data).join('\n');
  const lines = GAMES[host](useOf(home, item, data));
  const note = `${host === 'LÖVE' ? '--' : '//'} An effect plays in a moment: first save the lines under Pack.`;
  return (item.isPreset ? lines : [note, ...lines]).join('\n');
}

function useOf(home: Home, { isPreset, name, fact }: Item, data: Values): Use {
  const target = typeof data.target === 'string' ? data.target : undefined;
  if (!isPreset) return { pack: home.path ?? NEW_PACK, kind: `show-${name}`, data: {}, target };
  const module = home.split ? `${home.name}/${name}` : home.name;
  const isBuiltin = home.origin === 'builtin';
  const pack = home.path ?? home.name;
  return { pack, module: isBuiltin ? module : undefined, kind: fact.name, data, target };
}

function packLines(home: Home, item: Item, data: Values): string[] {
  const imported = home.origin === 'builtin' ? home.name : undefined;
  const manifest = [
    `# ${NEW_PACK}/pack.toml`,
    'format = 1',
    `imports = [${quoted(home.path ?? home.name)}]`,
    ...(home.pixel ? [`pixel = ${home.pixel}`] : []),
  ];
  if (item.isPreset) return [...manifest, `include = [${quoted(`${home.name}/${item.name}`)}]`];
  const [folder, kind] = [home.path ?? NEW_PACK, `show-${item.name}`];
  const passed = item.fact.fields.flatMap(({ name, type }) => {
    if (!(name in data)) return [];
    const value = item.times.includes(name) ? `${Number(data[name])}ms` : data[name];
    return [[name, argument(value, type, home, imported)] as const];
  });
  return [
    `# ${folder}/moments/${kind}.toml`,
    `rule = { on = ${quoted(kind)}, level = "response" }`,
    '[[layer]]',
    `use = ${quoted(imported ? `${imported}/${item.name}` : item.name)}`,
    ...(passed.length > 0 ? [`with = ${inline(Object.fromEntries(passed), TOML)}`] : []),
    `# ${folder}/facts/${kind}.toml`,
    'fields = {}',
    ...(imported ? manifest : []),
  ];
}

/** A value as a pack passes it: braces stay braces, and an import's names have its name in front. */
function argument(value: unknown, type: FieldType, home: Home, imported?: string): unknown {
  if (type.is === 'list' && Array.isArray(value)) {
    return value.map((each) => argument(each, type.of, home, imported));
  }
  if (type.is === 'record') {
    const given = type.fields.filter(({ name }) => (value as Values)[name] != null);
    const pass = (name: string, of: FieldType): unknown =>
      argument((value as Values)[name], of, home, imported);
    return Object.fromEntries(given.map((field) => [field.name, pass(field.name, field.type)]));
  }
  if (typeof value !== 'string') return value;
  const isTheirs =
    (type.is === 'color' && home.colors.includes(value.replace(/\/[\d.]+%?$/, ''))) ||
    (type.is === 'image' && home.images.includes(value));
  return imported && isTheirs ? `${imported}/${value}` : value.replace(/[{}]/g, '$&$&');
}

function imports({ pack, module }: Use, name: string, from: string): string[] {
  const loading = module
    ? `import ${variable(module)} from 'fanfare/packs/${module}';`
    : `// fanfare build ${pack} -o public/game.fanfare`;
  return [`import { ${name} } from '${from}';`, loading, ''];
}

function source({ module }: Use): string {
  return module ? variable(module) : "'/game.fanfare'";
}

/** `juice/level-up` as `levelUp`. */
function variable(module: string): string {
  return module.replace(/.*\//, '').replace(/-(.)/g, (_, first: string) => first.toUpperCase());
}

function send({ kind, data }: Use): string {
  return `send(${inline(kind, JAVASCRIPT)}, ${inline(data, JAVASCRIPT)})`;
}

function adapter(use: Use, engine: string, given: string, thing: string): string[] {
  return [
    ...imports(use, `create${engine}Stage`, `fanfare/${engine.toLowerCase()}`),
    `const stage = await create${engine}Stage(${given});`,
    ...(use.target ? [`stage.bind(${inline(use.target, JAVASCRIPT)}, ${thing});`] : []),
    `stage.${send(use)};`,
  ];
}

function setter([name, value]: [string, unknown]): string {
  const json = inline(value, JSON_DATA);
  return typeof value === 'object'
    ? `.SetJson(${quoted(name)}, ${quoted(json)})`
    : `.Set(${quoted(name)}, ${json})`;
}
