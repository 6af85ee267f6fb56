/** The edited file's layers, back to front, each with the bars of what it does. */

import { signal } from '@preact/signals';
import { ChevronRight, Eye, EyeOff } from 'lucide';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';

import type { LayerEntry, Track } from '../data/wire.js';
import { innerBars, ownBar } from '../edit/bars.js';
import { editedFile, setting, source } from '../edit/context.js';
import {
  after,
  type Destination,
  isHidden,
  moveLayers,
  openSelection,
  toggleHidden,
} from '../edit/layers.js';
import { askRename, pickAction } from '../edit/menus.js';
import {
  ancestorsOf,
  childrenOf,
  layerSlot,
  layerWith,
  sectionOf,
  selectedLayers,
  selectedRoots,
  selectLayers,
  toggleLayer,
} from '../edit/selection.js';
import { length } from '../state/panes.js';
import { rows } from '../state/tracks.js';
import { Icon } from '../ui/controls.js';
import { drag } from '../ui/hooks.js';
import { BarView, roomOf } from './bar.js';
import { lookOf } from './kinds.js';
import { scrubWithMouse } from './lane.js';
import { across, stacked } from './scale.js';

type Landing = 'before' | 'inside' | 'after';

const closed = signal<ReadonlySet<number>>(new Set());
/** Where the rows that are being dragged would land. */
const target = signal<{ id: number; landing: Landing }>();

/** A layer that holds the selection is open. */
function isOpen(layer: LayerEntry): boolean {
  return (
    !closed.value.has(layer.id) ||
    selectedLayers.value.some((one) => ancestorsOf(one).includes(layer))
  );
}

function setOpen(layer: LayerEntry, opens: boolean): void {
  const others = [...closed.value].filter((id) => id !== layer.id);
  closed.value = new Set(opens ? others : [...others, layer.id]);
  if (!opens && isOpen(layer)) selectLayers([layer.id]);
}

function visibleUnder(parent: number | null): LayerEntry[] {
  return childrenOf(parent).flatMap((layer) => [
    layer,
    ...(isOpen(layer) ? visibleUnder(layer.id) : []),
  ]);
}

export function Tree(): JSX.Element | null {
  const visible = visibleUnder(null);
  if (visible.length === 0) return null;
  const focusable = selectedLayers.value[0] ?? visible[0];

  const onKeyDown = (event: KeyboardEvent): void => {
    const items = [...(event.currentTarget as Element).children] as HTMLElement[];
    const index = items.findIndex((item) => item.contains(event.target as Node));
    const layer = visible[index];
    if (!layer || event.altKey || event.ctrlKey || event.metaKey) return;
    const go = (to: LayerEntry | undefined): void => {
      if (!to) return;
      const kept = event.shiftKey ? [layer, ...selectedLayers.value] : [];
      selectLayers([...new Set([...kept, to])].map(({ id }) => id));
      items[visible.indexOf(to)]?.focus();
    };
    const canClose = childrenOf(layer.id).length > 0 && isOpen(layer);
    const action = {
      ArrowDown: () => go(visible[index + 1]),
      ArrowUp: () => go(visible[index - 1]),
      ArrowRight: () => setOpen(layer, true),
      ArrowLeft: () => (canClose ? setOpen(layer, false) : go(layerWith(layer.parent))),
      Enter: () => (selectedLayers.value.includes(layer) ? openSelection() : go(layer)),
    }[event.key];
    if (action) event.preventDefault();
    action?.();
  };
  return (
    <div
      class="layers"
      role="tree"
      aria-label="Layers"
      aria-multiselectable="true"
      onKeyDown={onKeyDown}
    >
      {visible.map((layer) => (
        <Row key={layer.id} layer={layer} isFocusable={layer === focusable} />
      ))}
    </div>
  );
}

function Row({ layer, isFocusable }: { layer: LayerEntry; isFocusable: boolean }): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  const isSelected = selectedLayers.value.includes(layer);
  const depth = ancestorsOf(layer).length;
  useEffect(() => {
    if (isSelected) element.current?.firstElementChild?.scrollIntoView({ block: 'nearest' });
    // A row that is moved or replaced loses the focus.
    if (isSelected && document.activeElement === document.body && target.peek() === undefined)
      element.current?.focus({ preventScroll: true });
  }, [isSelected, source.value?.layers.indexOf(layer)]);

  const [slot, section] = [layerSlot(layer), sectionOf(layer)];
  const bars = [
    ...ownBar(slot, section, layer.kind === 'use' ? layer.name : layer.kind, setting.value),
    ...innerBars(slot, section, setting.value),
  ];
  const { placed, lanes } = stacked(
    bars.toSorted((one, other) => one.start - other.start),
    roomOf,
  );
  const laneOf = new Map(placed);
  const track = rows.value.find(
    ({ track }) => track.file === editedFile.value && track.identity === layer.identity,
  )?.track;
  const { icon, family } = lookOf(layer.kind);
  const hasChildren = childrenOf(layer.id).length > 0;
  const hides = isHidden(layer);
  const openMenu = (event: MouseEvent): void => {
    event.preventDefault();
    if (!isSelected) selectLayers([layer.id]);
    pickAction(event);
  };
  const alone = (act: () => void) => (press: PointerEvent) => {
    press.stopPropagation();
    if (press.button === 0) act();
  };
  return (
    <div
      ref={element}
      class="track layer edited"
      role="treeitem"
      tabIndex={isFocusable ? 0 : -1}
      aria-label={hides ? `${layer.name}, hidden` : layer.name}
      aria-level={depth + 1}
      aria-selected={isSelected}
      aria-expanded={hasChildren ? isOpen(layer) : undefined}
      data-layer={layer.id}
      data-family={family}
      data-absent={hides}
      data-landing={target.value?.id === layer.id ? target.value.landing : undefined}
      style={{ '--lanes': lanes, '--depth': depth }}
      onContextMenu={openMenu}
    >
      <div
        class="track-name"
        onPointerDown={(press) => pressRow(press, layer)}
        onDblClick={(event) =>
          layer.kind === 'use' ? openSelection() : askRename(event.currentTarget)
        }
      >
        <span
          class="twisty"
          onPointerDown={hasChildren ? alone(() => setOpen(layer, !isOpen(layer))) : undefined}
        >
          {hasChildren && <Icon of={ChevronRight} />}
        </span>
        <Icon of={icon} />
        <span>{layer.name}</span>
        {track && track.copies > 1 && <span class="figure" data-text={`×${track.copies}`} />}
        <span
          class="eye"
          title={hides ? 'Show (H)' : 'Hide (H)'}
          onPointerDown={alone(() => toggleHidden([layer]))}
        >
          <Icon of={hides ? EyeOff : Eye} />
        </span>
      </div>
      <div class="lane" onPointerDown={scrubWithMouse}>
        {track && <Shown track={track} withParts={layer.kind === 'use' || layer.kind === 'play'} />}
        {bars.map((bar) => (
          <BarView
            key={bar.slot.name.replace(/ 1$/, '')}
            bar={bar}
            subject={{ list: 'layer', id: layer.id }}
            name={`${layer.name} ${bar.slot.name || 'start'}`}
            lane={laneOf.get(bar) ?? 0}
          />
        ))}
      </div>
    </div>
  );
}

/** When the engine shows it and moves it, which covers what no bar stands for. */
function Shown({ track, withParts }: { track: Track; withParts: boolean }): JSX.Element {
  const movesOf = (one: Track): [number, number][] => [
    ...one.moves,
    ...(withParts ? one.children.flatMap(movesOf) : []),
  ];
  const marks = (spans: [number, number][], look: string): JSX.Element[] =>
    spans
      .filter(([start]) => start < length.value)
      .map((span, index) => <i key={index} class={look} style={across(...span)} />);
  return (
    <>
      {marks(track.shown, 'shown')}
      {marks(movesOf(track), 'busy')}
    </>
  );
}

/** A click selects, and a drag reorders or nests. */
function pressRow(press: PointerEvent, layer: LayerEntry): void {
  if (press.button !== 0) return;
  const chosen = selectedLayers.peek();
  if (press.ctrlKey || press.metaKey) return toggleLayer(layer.id);
  if (press.shiftKey) {
    const all = visibleUnder(null);
    const ends = [layer, ...chosen].map((one) => all.indexOf(one));
    return selectLayers(all.slice(Math.min(...ends), Math.max(...ends) + 1).map(({ id }) => id));
  }
  if (!chosen.includes(layer)) selectLayers([layer.id]);
  const moving = selectedRoots.peek();
  drag(press, {
    move: (_, { clientY }) => {
      const row = document
        .elementFromPoint(press.clientX, clientY)
        ?.closest<HTMLElement>('[data-layer]');
      const over = layerWith(Number(row?.dataset.layer));
      const isOwn = over && [over, ...ancestorsOf(over)].some((one) => moving.includes(one));
      if (!row || !over || isOwn) return void (target.value = undefined);
      const { top, height } = row.getBoundingClientRect();
      const share = (clientY - top) / height;
      target.value = {
        id: over.id,
        landing: share < 0.3 ? 'before' : share > 0.7 ? 'after' : 'inside',
      };
      (share < 0.5
        ? row.previousElementSibling
        : row.nextElementSibling
      )?.firstElementChild?.scrollIntoView({ block: 'nearest' });
    },
    end: (how) => {
      const { id = null, landing = 'inside' } = target.peek() ?? {};
      const over = layerWith(id);
      target.value = undefined;
      if (how === 'tapped') selectLayers([layer.id]);
      if (how !== 'dropped' || !over) return;
      const places: Record<Landing, Destination> = {
        before: { parent: over.parent ?? undefined, before: over.id },
        inside: { parent: over.id },
        after: after(over, moving),
      };
      moveLayers(moving, places[landing]);
    },
  });
}
