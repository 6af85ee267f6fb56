import type { MomentInfo } from 'fanfare/internal';
import { Search, SearchX, Sparkles } from 'lucide';
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';

import { type Entry, openPacks, want } from '../data/packs.js';
import type { PackSummary } from '../data/wire.js';
import { workspace } from '../data/workspace.js';
import { counted, title } from '../format.js';
import { followLibraries, libraries } from '../library/effects.js';
import { ALL } from '../library/items.js';
import { chosenGroup, Library } from '../library/library.js';
import { Problems } from '../stage/problems.js';
import { byLevel } from '../state/levels.js';
import { linkTo } from '../state/route.js';
import { packId, summary } from '../state/session.js';
import { Empty, Icon } from '../ui/controls.js';
import { Card } from './card.js';

/** Where the gallery of all packs was left, to come back to. */
let scrolled = 0;

export function Gallery(): JSX.Element {
  useEffect(followLibraries, []);
  const pack = summary.value;
  if (!pack || chosenGroup.value === undefined) return <Moments />;
  return <Library key={pack.id} pack={pack} nav={<PackLinks />} />;
}

function PackLinks(): JSX.Element {
  const all = workspace.value?.packs ?? [];
  const isInLibrary = !!summary.value && chosenGroup.value !== undefined;
  const hasEffects = ({ id }: PackSummary): boolean => !!libraries.value[id]?.effects.length;
  const library = isInLibrary ? summary.value : all.find(hasEffects);
  if (all.length < 2 && !library) return <span />;
  return (
    <nav aria-label="Packs">
      {library && (
        <a
          class="to-library"
          href={linkTo(library.id, undefined, { group: ALL })}
          aria-current={isInLibrary ? 'page' : undefined}
        >
          <Icon of={Sparkles} />
          Library
        </a>
      )}
      {(all.length > 1 ? [undefined, ...all] : all).map((pack) => (
        <a
          key={pack?.id}
          href={linkTo(pack?.id)}
          aria-current={!isInLibrary && pack === summary.value ? 'page' : undefined}
        >
          {pack ? title(pack.name) : 'All packs'}
        </a>
      ))}
    </nav>
  );
}

function Moments(): JSX.Element {
  const main = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (main.current) main.current.scrollTop = packId.value ? 0 : scrolled;
  }, [packId.value]);
  const [sought, setSought] = useState('');
  const all = workspace.value?.packs ?? [];
  const packs = summary.value ? [summary.value] : all;
  const matches = ({ name, about, level }: Entry): boolean =>
    `${name} ${title(name)} ${about} ${level}`.toLowerCase().includes(sought.trim().toLowerCase());
  const listed = packs.filter(({ id }) => !sought || openPacks.value[id]?.entries.some(matches));
  return (
    <main
      class="gallery"
      ref={main}
      onScroll={(event) => (scrolled = event.currentTarget.scrollTop)}
    >
      <div class="gallery-bar">
        <PackLinks />
        <label class="search">
          <Icon of={Search} />
          <input
            type="search"
            aria-label="Find a moment"
            placeholder="Find a moment"
            value={sought}
            onInput={(event) => setSought(event.currentTarget.value)}
          />
        </label>
      </div>
      {listed.map((pack) => (
        <PackSection key={pack.id} pack={pack} matches={matches} />
      ))}
      {listed.length === 0 && (
        <Empty icon={SearchX} heading="No moment matches">
          Try part of a name, or a level such as “highlight”.
        </Empty>
      )}
    </main>
  );
}

function PackSection({
  pack,
  matches,
}: {
  pack: PackSummary;
  matches: (entry: Entry) => boolean;
}): JSX.Element {
  useEffect(() => want(pack.id), [pack.id]);
  const openPack = openPacks.value[pack.id];
  // What a pack inherits from another on this page is listed there.
  const listed = summary.value ? [] : (workspace.value?.packs ?? []).map(({ name }) => name);
  const isOwn = (moment?: MomentInfo): boolean => {
    const home = moment?.place?.pack ?? pack.name;
    return home === pack.name || !listed.includes(home);
  };
  const entries = openPack?.entries.filter((entry) => matches(entry) && isOwn(entry.moment)) ?? [];
  const isLoading = !openPack && pack.revision !== null;
  return (
    <section class="pack" aria-busy={isLoading}>
      <div class="pack-heading">
        <h2>{title(pack.name)}</h2>
        {openPack && (
          <span class="tag">{counted(openPack.info.moments.filter(isOwn).length, 'moment')}</span>
        )}
        {pack.path && <code>{pack.path}</code>}
        <p>{pack.about}</p>
      </div>
      <EffectLinks pack={pack} />
      <Problems pack={pack} />
      {openPack &&
        byLevel(entries).map(({ level, role, entries }) => (
          <section key={level}>
            <div class="level-heading">
              <h3 class="level" data-level={level}>
                {title(level)}
              </h3>
              <p>{role}</p>
            </div>
            <ul class="cards">
              {entries.map((entry) => (
                <Card key={entry.name} openPack={openPack} entry={entry} />
              ))}
            </ul>
          </section>
        ))}
    </section>
  );
}

/** The way into a pack's library, if it has effects. */
function EffectLinks({ pack }: { pack: PackSummary }): JSX.Element | null {
  const effects = libraries.value[pack.id]?.effects ?? [];
  if (effects.length === 0) return null;
  const groups = [...new Set(effects.map(({ group }) => group))].sort();
  return (
    <nav class="effect-links" aria-label={`Effects of ${title(pack.name)}`}>
      <a class="button primary" href={linkTo(pack.id, undefined, { group: ALL })}>
        <Icon of={Sparkles} />
        See {counted(effects.length, 'effect')}
      </a>
      {groups.map((group) => (
        <a key={group} class="button" href={linkTo(pack.id, undefined, { group })}>
          {title(group)}
        </a>
      ))}
    </nav>
  );
}
