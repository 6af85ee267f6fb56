/** A list to search and choose from, by pointer or by keyboard. */

import type { IconNode } from 'lucide';
import type { JSX } from 'preact';
import { useEffect, useId, useRef, useState } from 'preact/hooks';

import { Icon, Prose } from './controls.js';
import { type Beside, closePopup, showPopup } from './popup.js';

export interface Choice {
  label: string;
  group?: string;
  about?: string;
  icon?: IconNode;
  /** Its shortcut. */
  keys?: string;
  choose: () => unknown;
  /** Called when the arrow keys reach it. */
  sample?: () => void;
  onDragStart?: (event: DragEvent) => void;
}

/** Opens a picker. `choices` is asked again when a signal that it reads changes. */
export function pick(label: string, beside: Beside, choices: () => Choice[]): void {
  showPopup({ label, beside, render: () => <Picker label={label} choices={choices()} /> });
}

function Picker({ label, choices }: { label: string; choices: Choice[] }): JSX.Element {
  const id = useId();
  const list = useRef<HTMLDivElement>(null);
  const [query, setQuery] = useState('');
  const [index, setIndex] = useState(0);
  const found = matching(choices, query);
  const active = found[index];
  useEffect(() => {
    list.current?.querySelector('[aria-selected=true]')?.scrollIntoView({ block: 'nearest' });
  }, [active?.label]);

  const take = (choice: Choice | undefined): void => {
    if (!choice) return;
    closePopup();
    choice.choose();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step || event.key === 'Enter') event.preventDefault();
    if (event.key === 'Enter') take(active);
    if (!step || found.length === 0) return;
    const next = (index + step + found.length) % found.length;
    setIndex(next);
    found[next]?.sample?.();
  };
  return (
    <div class="picker">
      <input
        type="text"
        role="combobox"
        aria-label={`Search: ${label}`}
        aria-expanded={found.length > 0}
        aria-controls={id}
        aria-activedescendant={active && `${id}-${index}`}
        placeholder={`${label}…`}
        spellcheck={false}
        value={query}
        onInput={(event) => {
          setQuery(event.currentTarget.value);
          setIndex(0);
        }}
        onKeyDown={onKeyDown}
      />
      <div id={id} role="listbox" aria-label={label} ref={list} hidden={found.length === 0}>
        {found.map((choice, order) => (
          <div
            key={`${choice.group}/${choice.label}`}
            id={`${id}-${order}`}
            role="option"
            aria-label={choice.label}
            aria-selected={order === index}
            data-heading={query || choice.group === found[order - 1]?.group ? null : choice.group}
            draggable={!!choice.onDragStart}
            onDragStart={choice.onDragStart}
            onDragEnd={closePopup}
            onPointerMove={() => setIndex(order)}
            onClick={() => take(choice)}
          >
            {choice.icon && <Icon of={choice.icon} />}
            <span>{choice.label}</span>
            {choice.keys ? <kbd>{choice.keys}</kbd> : query && <small>{choice.group}</small>}
          </div>
        ))}
      </div>
      {(!active || choices.some(({ about }) => about)) && (
        <p class="hint" aria-live="polite">
          <Prose text={active ? (active.about ?? '') : 'Nothing matches.'} />
        </p>
      )}
    </div>
  );
}

/** Those named so come before those that only speak of it. */
function matching(choices: Choice[], query: string): Choice[] {
  const plain = (text = ''): string => text.toLowerCase().replace(/[-_]/g, ' ');
  const sought = plain(query).trim();
  if (!sought) return choices;
  const rank = ({ label, group, about }: Choice): number =>
    [
      plain(label) === sought,
      plain(label).startsWith(sought),
      plain(label).includes(sought),
      sought.split(' ').every((word) => plain(`${label} ${group} ${about ?? ''}`).includes(word)),
    ].indexOf(true);
  return choices.filter((one) => rank(one) >= 0).sort((one, other) => rank(one) - rank(other));
}
