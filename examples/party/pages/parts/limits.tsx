/** The heat cap and the topics. `within` holds a finale to what the room allows. */

import type { JSX } from 'preact';

import { HEATS, type Limits, TOPICS } from '../view.js';
import { Button } from './controls.js';

export function LimitPicker({ limits, within }: { limits: Limits; within?: Limits }): JSX.Element {
  const heats = HEATS.slice(0, HEATS.indexOf(within?.heat ?? 'spicy') + 1);
  const verb = within ? 'narrow' : 'limit';
  return (
    <div class="limits">
      <div role="group" aria-label="Heat">
        <b>Heat</b>
        {heats.map((heat) => (
          <Button
            look="toggle hot"
            pressed={heat === limits.heat}
            does={{ do: verb, limits: { ...limits, heat } }}
          >
            {heat}
          </Button>
        ))}
      </div>
      <div role="group" aria-label="Topics">
        <b>Topics</b>
        {(within?.topics ?? TOPICS).map((topic) => {
          const isOn = limits.topics.includes(topic);
          const others = limits.topics.filter((other) => other !== topic);
          const topics = isOn ? others : [...others, topic];
          return (
            <Button look="toggle" pressed={isOn} does={{ do: verb, limits: { ...limits, topics } }}>
              {topic}
            </Button>
          );
        })}
      </div>
    </div>
  );
}
