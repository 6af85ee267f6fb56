import type { JSX } from 'preact';

import { title } from '../format.js';
import { findings } from '../state/findings.js';
import { chosenTab, tab, type Tab, tabs } from '../state/layout.js';
import { entryName } from '../state/session.js';
import { Timeline } from '../timeline/timeline.js';
import { ArbiterPanel } from './arbiter.js';
import { CheckPanel } from './check.js';
import { DesignPanel } from './design.js';
import { FactPanel } from './fact.js';

const PANELS: Record<Tab, () => JSX.Element> = {
  timeline: Timeline,
  fact: FactPanel,
  arbiter: ArbiterPanel,
  design: DesignPanel,
  check: CheckPanel,
};

export function Inspector(): JSX.Element {
  const Panel = PANELS[tab.value];
  const faults = findings.value.filter(({ allowed }) => allowed === null).length;
  return (
    <aside class="inspector" aria-label="Inspector">
      <div class="tabs" role="tablist" onKeyDown={moveAmongTabs}>
        {tabs.value.map((name) => (
          <button
            key={name}
            id={`tab-${name}`}
            type="button"
            role="tab"
            aria-selected={name === tab.value}
            aria-controls="panel"
            tabIndex={name === tab.value ? 0 : -1}
            onClick={() => (chosenTab.value = name)}
          >
            {title(name)}
            {name === 'check' && faults > 0 && <span class="count">{faults}</span>}
          </button>
        ))}
      </div>
      <div
        id="panel"
        key={tab.value}
        class={`panel ${tab.value}-panel`}
        role="tabpanel"
        aria-labelledby={`tab-${tab.value}`}
        tabIndex={0}
      >
        <Panel key={entryName.value} />
      </div>
    </aside>
  );
}

function moveAmongTabs(event: KeyboardEvent): void {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const next = step && tabs.value.at((tabs.value.indexOf(tab.value) + step) % tabs.value.length);
  if (!next) return;
  event.preventDefault();
  chosenTab.value = next;
  document.getElementById(`tab-${next}`)?.focus();
}
