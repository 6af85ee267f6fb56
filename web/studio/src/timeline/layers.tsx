import { ChevronRight } from 'lucide';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';

import type { Track } from '../data/wire.js';
import { chosenTab, isNarrow, tabs } from '../state/layout.js';
import { length } from '../state/panes.js';
import {
  isOpen,
  isVisible,
  type TrackRow,
  rows,
  select,
  selectedKey,
  setOpen,
} from '../state/tracks.js';
import { Icon } from '../ui/controls.js';
import { lookOf } from './kinds.js';
import { across } from './scale.js';

export function Layers(): JSX.Element | null {
  const visible = rows.value.filter(isVisible);
  if (visible.length === 0) return null;
  const focusable = visible.find(({ key }) => key === selectedKey.value) ?? visible[0];

  const onKeyDown = (event: KeyboardEvent): void => {
    const items = [...(event.currentTarget as Element).children] as HTMLElement[];
    const index = items.indexOf(event.target as HTMLElement);
    const row = visible[index];
    if (!row) return;
    const go = (to: TrackRow | undefined): void => {
      if (!to) return;
      choose(to, !isNarrow.value);
      items[visible.indexOf(to)]?.focus();
    };
    const hasChildren = row.track.children.length > 0;
    const action = {
      ArrowDown: () => go(visible[index + 1]),
      ArrowUp: () => go(visible[index - 1]),
      ArrowRight: () => setOpen(row, true),
      ArrowLeft: () => (hasChildren && isOpen(row) ? setOpen(row, false) : go(row.parent)),
      Enter: () => choose(row, true),
    }[event.key];
    if (action) event.preventDefault();
    action?.();
  };
  return (
    <div class="layers" role="tree" aria-label="Layers" onKeyDown={onKeyDown}>
      {visible.map((row) => (
        <LayerRow key={row.key} row={row} isFocusable={row === focusable} />
      ))}
    </div>
  );
}

function LayerRow({ row, isFocusable }: { row: TrackRow; isFocusable: boolean }): JSX.Element {
  const { track, depth } = row;
  const { icon, family } = lookOf(track.kind);
  const hasChildren = track.children.length > 0;
  const toggle = (event: Event): void => {
    event.stopPropagation();
    setOpen(row, !isOpen(row));
  };
  const element = useRef<HTMLDivElement>(null);
  const isSelected = row.key === selectedKey.value;
  useEffect(() => {
    if (isSelected) element.current?.firstElementChild?.scrollIntoView({ block: 'nearest' });
  }, [isSelected]);
  // A closed row stands for all that is inside it.
  const movers = isOpen(row) || depth === 0 ? [track] : descendants(track);
  const inView = ([start]: [number, number]): boolean => start < length.value;
  return (
    <div
      ref={element}
      class="track layer"
      role="treeitem"
      tabIndex={isFocusable ? 0 : -1}
      aria-label={track.name}
      aria-level={depth + 1}
      aria-selected={isSelected}
      aria-expanded={hasChildren ? isOpen(row) : undefined}
      data-family={family}
      onClick={() => choose(row, true)}
    >
      <div class="track-name" style={{ '--depth': depth }} title={`${track.file}:${track.line}`}>
        <span class="twisty" onClick={hasChildren ? toggle : undefined}>
          {hasChildren && <Icon of={ChevronRight} />}
        </span>
        <Icon of={icon} />
        <span>{track.name}</span>
        {track.copies > 1 && <span class="figure">×{track.copies}</span>}
      </div>
      <div class="lane">
        {track.shown.filter(inView).map((span, index) => (
          <i key={index} class="shown" style={across(...span)} />
        ))}
        {movers.flatMap(({ kind, moves }, order) =>
          moves
            .filter(inView)
            .map((span, index) => (
              <i
                key={`${order}/${index}`}
                class={span[1] > length.value ? 'idles' : 'moves'}
                data-family={lookOf(kind).family}
                style={across(...span)}
              />
            )),
        )}
      </div>
    </div>
  );
}

function choose(row: TrackRow, showsInspector: boolean): void {
  select(row);
  if (showsInspector && tabs.value.includes('design')) chosenTab.value = 'design';
}

function descendants(track: Track): Track[] {
  return [track, ...track.children.flatMap(descendants)];
}
