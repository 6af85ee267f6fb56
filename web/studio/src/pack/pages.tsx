/** The pages on which a pack is put together: all that is not drawn on the stage. */

import '../assets/assets.css';
import './pack.css';

import {
  Clapperboard,
  Component,
  FileJson,
  Gamepad2,
  type IconNode,
  Image,
  Languages,
  LayoutGrid,
  Music,
  Palette,
  Settings,
  Sparkles,
  Type,
} from 'lucide';
import type { JSX } from 'preact';

import { FontsPage } from '../assets/fonts.js';
import { PalettePage } from '../assets/palette.js';
import { PicturesPage } from '../assets/pictures.js';
import { SoundsPage } from '../assets/sounds.js';
import { StringsPage } from '../assets/strings.js';
import { useDrops } from '../assets/uploads.js';
import { title } from '../format.js';
import { Problems } from '../stage/problems.js';
import { linkTo } from '../state/route.js';
import { packId, summary } from '../state/session.js';
import { Icon } from '../ui/controls.js';
import { FactsPage, PartsPage } from './declared.js';
import { ExamplesPage } from './examples.js';
import { chosenPage, pageLink } from './files.js';
import { GamesPage } from './games.js';
import { MomentsPage } from './moments.js';
import { SettingsPage } from './settings.js';

interface Page {
  id: string;
  label: string;
  icon: IconNode;
  View: () => JSX.Element;
}

const GROUPS: Record<string, Page[]> = {
  Pack: [
    { id: 'moments', label: 'Moments', icon: Sparkles, View: MomentsPage },
    { id: 'parts', label: 'Parts', icon: Component, View: PartsPage },
    { id: 'facts', label: 'Facts', icon: FileJson, View: FactsPage },
    { id: 'examples', label: 'Examples', icon: Clapperboard, View: ExamplesPage },
    { id: 'settings', label: 'Settings', icon: Settings, View: SettingsPage },
  ],
  Assets: [
    { id: 'images', label: 'Pictures', icon: Image, View: PicturesPage },
    { id: 'sounds', label: 'Sounds', icon: Music, View: SoundsPage },
    { id: 'fonts', label: 'Fonts', icon: Type, View: FontsPage },
    { id: 'palette', label: 'Palette', icon: Palette, View: PalettePage },
    { id: 'strings', label: 'Strings', icon: Languages, View: StringsPage },
  ],
  Game: [{ id: 'link', label: 'Live link', icon: Gamepad2, View: GamesPage }],
};

export function PackPages(): JSX.Element {
  const all = Object.values(GROUPS).flat();
  const open = all.find(({ id }) => id === chosenPage.value) ?? all[0];
  const { isOver, ...dropping } = useDrops();
  return (
    <div class="pack-pages" data-dropping={isOver} {...dropping}>
      <nav class="sidebar" aria-label={title(packId.value)}>
        <a href={linkTo(packId.value)}>
          <Icon of={LayoutGrid} />
          <span>Gallery</span>
        </a>
        {Object.entries(GROUPS).map(([group, pages]) => (
          <section key={group}>
            <h2>{group === 'Pack' ? title(summary.value?.name ?? group) : group}</h2>
            {pages.map((page) => (
              <a
                key={page.id}
                href={pageLink(page.id)}
                aria-current={page === open ? 'page' : undefined}
              >
                <Icon of={page.icon} />
                <span>{page.label}</span>
              </a>
            ))}
          </section>
        ))}
      </nav>
      <main>
        {summary.value && <Problems pack={summary.value} />}
        {open && <open.View />}
      </main>
    </div>
  );
}
