import { LayoutGrid, Plus } from 'lucide';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';

import { askForMoment } from '../dialogs/moment.js';
import { duration, title } from '../format.js';
import { play, seek } from '../state/clock.js';
import { byLevel } from '../state/levels.js';
import { linkTo } from '../state/route.js';
import { entryName, isEditing, packId, openPack } from '../state/session.js';
import { Button, Icon } from '../ui/controls.js';

export function Sidebar(): JSX.Element {
  const nav = useRef<HTMLElement>(null);
  const current = entryName.value;
  useEffect(() => {
    nav.current?.querySelector('[aria-current]')?.scrollIntoView({ block: 'nearest' });
  }, [current]);
  return (
    <nav class="sidebar" aria-label="Moments" ref={nav}>
      <a href={linkTo()}>
        <Icon of={LayoutGrid} />
        <span>Gallery</span>
      </a>
      {isEditing.value && <Button icon={Plus} label="New moment" onClick={() => askForMoment()} />}
      {byLevel(openPack.value?.entries ?? []).map(({ level, entries }) => (
        <section key={level}>
          <h2 class="level" data-level={level}>
            {title(level)}
          </h2>
          {entries.map(({ name, duration: length }) => (
            <a
              key={name}
              href={linkTo(packId.value, name)}
              aria-current={name === current ? 'page' : undefined}
              onClick={name === current ? replay : undefined}
            >
              <span>{title(name)}</span>
              {length !== undefined && <span class="figure">{duration(length)}</span>}
            </a>
          ))}
        </section>
      ))}
    </nav>
  );
}

function replay(event: Event): void {
  event.preventDefault();
  seek(0);
  play();
}
