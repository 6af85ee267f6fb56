import './library.css';

import { Moon, Pause, Play, Search, SearchX, Sun } from 'lucide';
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';

import { openPacks, want } from '../data/packs.js';
import type { PackSummary } from '../data/wire.js';
import { counted, title } from '../format.js';
import { Problems } from '../stage/problems.js';
import { complain } from '../state/notice.js';
import { linkTo, option, setOptions } from '../state/route.js';
import { Button, Empty, Icon, Segments } from '../ui/controls.js';
import { moveFocus } from './arrows.js';
import { Card } from './card.js';
import { Detail } from './detail.js';
import { type EffectPack, libraries, loadEffects } from './effects.js';
import { game } from './games.js';
import { ALL, effectsOf, type Item, matches, PRESETS, presetsOf } from './items.js';
import { isPaused } from './turns.js';

/** Set while the library is shown. */
export const chosenGroup = option('group');
const [sought, opened] = [option('find'), option('open')];

/** A pack's presets and effects, by group and by search. */
export function Library({ pack, nav }: { pack: PackSummary; nav: JSX.Element }): JSX.Element {
  const main = useRef<HTMLElement>(null);
  const { items, isLoading } = useItems(pack.id);
  const found = items.filter((item) => matches(item, sought.value ?? ''));
  const groups = [...new Set(items.map(({ group }) => group))];
  const group = groups.find((name) => name === chosenGroup.value) ?? ALL;
  const inGroup = (name: string): Item[] => found.filter((it) => [ALL, it.group].includes(name));
  const listed = inGroup(group);
  const open = items.find(({ id }) => id === opened.value);
  const presets = items.filter(({ isPreset }) => isPreset).length;
  useLayoutEffect(() => {
    // The heading may stay scrolled away, so that the bar keeps its place.
    const top = main.current?.querySelector<HTMLElement>('.library-start')?.offsetTop ?? 0;
    if (main.current) main.current.scrollTop = Math.min(main.current.scrollTop, top);
  }, [group, sought.value]);

  return (
    <main class="gallery library" ref={main}>
      <div class="gallery-bar">{nav}</div>
      <div class="pack-heading">
        <h2>{title(pack.name)}</h2>
        {!isLoading && <span class="tag">{counted(presets, 'preset')}</span>}
        {!isLoading && <span class="tag">{counted(items.length - presets, 'effect')}</span>}
        <p>{pack.about}</p>
      </div>
      <Problems pack={pack} />
      <div class="library-start" />
      <div class="library-bar">
        <nav aria-label="Groups">
          {[ALL, ...groups].map((name) => (
            <a
              key={name}
              href={linkTo(pack.id, undefined, {
                group: name,
                find: sought.value,
                game: game.value,
              })}
              aria-current={name === group ? 'true' : undefined}
            >
              {title(name)} <span class="figure">{inGroup(name).length}</span>
            </a>
          ))}
        </nav>
        <label class="search">
          <Icon of={Search} />
          <input
            type="search"
            aria-label="Find an effect"
            placeholder="Find an effect"
            value={sought.value ?? ''}
            onInput={({ currentTarget: { value } }) =>
              setOptions({ find: value || undefined, group: ALL })
            }
          />
        </label>
        <GameChoice />
        <Button
          iconOnly
          icon={isPaused.value ? Play : Pause}
          label={isPaused.value ? 'Play the cards' : 'Pause the cards'}
          onClick={() => (isPaused.value = !isPaused.value)}
        />
      </div>
      <p class="unseen-text" role="status">
        {sought.value && `${listed.length} found`}
      </p>
      <div aria-busy={isLoading} onKeyDown={moveFocus}>
        {groups.map((name) => (
          <Group key={name} name={name} items={listed.filter((item) => item.group === name)} />
        ))}
      </div>
      {listed.length === 0 && !isLoading && (
        <Empty icon={SearchX} heading="Nothing matches">
          Try part of a name, or a word for what it does.
        </Empty>
      )}
      {open && (
        <Detail pack={pack} item={open} among={listed.includes(open) ? listed : items}>
          <GameChoice />
        </Detail>
      )}
    </main>
  );
}

function Group({ name, items }: { name: string; items: Item[] }): JSX.Element | null {
  if (items.length === 0) return null;
  return (
    <section>
      <div class="level-heading">
        <h3>{title(name)}</h3>
        {name === PRESETS && <p>Whole moments, which a game sends with no pack of its own</p>}
      </div>
      <ul class="cards">
        {items.map((item) => (
          <Card key={item.id} item={item} />
        ))}
      </ul>
    </section>
  );
}

function GameChoice(): JSX.Element {
  return (
    <Segments
      label="The game behind"
      value={game.value}
      choices={[
        { id: 'dark', label: 'A dark game', icon: Moon },
        { id: 'bright', label: 'A bright game', icon: Sun },
      ]}
      onChange={(chosen) => setOptions({ game: chosen })}
    />
  );
}

/** The presets, and then the effects by group. */
function useItems(id: string): { items: Item[]; isLoading: boolean } {
  const [openPack, library] = [openPacks.value[id], libraries.value[id]];
  const [loaded, setLoaded] = useState<EffectPack>();
  const hasEffects = !!library?.effects.length;
  useEffect(() => want(id), [id]);
  useEffect(() => {
    if (!library || !hasEffects) return;
    let isWanted = true;
    loadEffects(id, library.revision).then(
      (effects) => (isWanted ? setLoaded(effects) : effects.pack.destroy()),
      complain,
    );
    return () => void (isWanted = false);
  }, [id, library]);
  useEffect(() => () => loaded?.pack.destroy(), [loaded]);

  const presets = useMemo(() => (openPack ? presetsOf(openPack) : []), [openPack]);
  const effects = useMemo(() => {
    const all = library && loaded ? effectsOf(library.effects, loaded) : [];
    return all.sort((one, other) => one.group.localeCompare(other.group));
  }, [loaded]);
  const isLoading = !openPack || !library || (hasEffects && !loaded);
  return { items: [...presets, ...effects], isLoading };
}
