/** Inside the club. With each fix the gloom lifts, a nuisance leaves, and something stands up. */

import type { ComponentChildren, JSX } from 'preact';

import type { Nuisance } from '../view.js';
import { drawing } from './art.js';

const SPRITES = import.meta.glob<string>('../nuisances/*.svg', { eager: true, import: 'default' });

/** The colour of whatever has covered the floor. Those with none fly, or just stand about. */
const TIDES: Partial<Record<Nuisance, string>> = {
  ducks: '#3f9cf5',
  foam: '#eef8ff',
  plants: '#2f9e4a',
  penguins: '#b5ecff',
  ghosts: '#8ff7dd',
  sheep: '#5fb83a',
  popcorn: '#ffe9a8',
  hearts: '#ff8fb6',
};
const FLIERS: Nuisance[] = ['bats', 'ghosts', 'saucers', 'hearts'];
const LIGHTS = ['#ff5c93', '#ffd84d', '#4de3c1', '#5aa9ff', '#b28cff'];
/** x, y and size, in the order that they leave. */
const HAUNTS = [
  [230, 410, 140],
  [1290, 690, 180],
  [1010, 560, 130],
  [1385, 350, 130],
  [120, 700, 190],
  [1090, 690, 190],
  [1480, 680, 160],
  [590, 540, 125],
  [520, 680, 170],
  [310, 680, 165],
  [800, 670, 215],
  [800, 455, 150],
] as const;
const PROPS = 8;

export const spriteOf = (nuisance: Nuisance): string | undefined =>
  SPRITES[`../nuisances/${nuisance}.svg`];

const times = (count: number, draw: (at: number) => JSX.Element): JSX.Element[] =>
  Array.from({ length: count }, (_, at) => draw(at));

type PropProps = {
  /** How many more props must be mended before this one is. */
  wait: number;
  at: [number, number];
  /** How it lies until then. */
  broken: string;
  children: ComponentChildren;
};

function Prop({ wait, at, broken, children }: PropProps): JSX.Element {
  return (
    <g transform={`translate(${at.join(' ')})`}>
      <g class="prop" data-mended={wait < 0} style={{ transform: wait < 0 ? 'none' : broken }}>
        {children}
        {wait === 0 && <circle r="1" stroke="none" data-fix />}
      </g>
    </g>
  );
}

function Speaker(): JSX.Element {
  return <image href={drawing('speaker')} x="-85" y="-138" width="170" height="275" />;
}

function Lamps({ side }: { side: number }): JSX.Element {
  return (
    <>
      {times(2, (at) => (
        <g transform={`translate(${at * 150 - 75} 0) rotate(${side * (14 + at * 8)})`}>
          <path class="lit" d="M-20 60H20L130 640H-130Z" fill={`url(#beam-${at})`} stroke="none" />
          <path d="M-20 0H20L30 62H-30Z" fill="#3a2490" />
          <ellipse cy="62" rx="30" ry="11" fill={LIGHTS[at * 2]} />
        </g>
      ))}
      <rect x="-130" y="-14" width="260" height="22" rx="11" fill="#b28cff" />
    </>
  );
}

function Bunting(): JSX.Element {
  return (
    <>
      <path d="M-800 0Q-600 130 -400 20M400 20Q600 130 800 0" />
      {times(14, (at) => {
        const along = ((at % 7) + 0.5) / 7;
        const [x, y] = [800 - 400 * along, 260 * along * (1 - along) + 20 * along * along];
        const place = `translate(${at < 7 ? x : -x} ${y})`;
        return <path transform={place} d="M-23 0H23L0 54Z" fill={LIGHTS[at % 5]} />;
      })}
    </>
  );
}

function Decks(): JSX.Element {
  return (
    <>
      <rect x="-170" y="-40" width="340" height="110" rx="14" fill="#c81a62" />
      <rect x="-190" y="-62" width="380" height="34" rx="14" fill="#fff8ea" />
      {times(2, (at) => (
        <g transform={`translate(${at * 220 - 110} -68)`}>
          <ellipse rx="58" ry="15" fill="#26146a" />
          <ellipse rx="16" ry="4" fill="#ffd84d" stroke="none" />
        </g>
      ))}
      {times(9, (at) => (
        <path
          class="lit"
          d={`M${at * 32 - 128} 46v${-14 - ((at * 23) % 44)}`}
          stroke="#ffd84d"
          stroke-width="17"
        />
      ))}
    </>
  );
}

/** Thirty-six tiles, which light in a scattered order. */
function Floor({ share }: { share: number }): JSX.Element {
  const corner = (column: number, row: number): string =>
    `${800 + (column - 6) * (134 + row * 36)} ${[620, 690, 782, 900][row]}`;
  return (
    <>
      {times(36, (at) => {
        const [x, y] = [at % 12, Math.floor(at / 12)];
        const d = `M${corner(x, y)}L${corner(x + 1, y)}L${corner(x + 1, y + 1)}L${corner(x, y + 1)}Z`;
        const fill = (at * 13) % 36 < share * 36 ? LIGHTS[(x + y * 2) % 5] : '#2a1a6b';
        return <path class="tile" d={d} style={{ fill }} />;
      })}
    </>
  );
}

export function Club({ nuisance, share }: { nuisance: Nuisance; share: number }): JSX.Element {
  const mended = Math.floor(share * PROPS);
  const gone = Math.floor(share * HAUNTS.length);
  const tide = TIDES[nuisance];
  return (
    <svg
      class="club"
      viewBox="0 0 1600 900"
      preserveAspectRatio="xMidYMid slice"
      aria-hidden="true"
    >
      {times(2, (at) => (
        <linearGradient id={`beam-${at}`} x2="0" y2="1">
          <stop stop-color={LIGHTS[at * 2]} stop-opacity="0.7" />
          <stop offset="1" stop-color={LIGHTS[at * 2]} stop-opacity="0" />
        </linearGradient>
      ))}
      <radialGradient id="wall" cy="60%" r="70%">
        <stop stop-color="#8a3fd6" />
        <stop offset="1" stop-color="#35188a" />
      </radialGradient>
      <rect width="1600" height="620" fill="url(#wall)" />
      {times(7, (at) => (
        <path
          d={`M${at * 230 + 30} 620V400a80 80 0 0 1 160 0V620`}
          fill="#1c0b3f38"
          stroke="#b28cff44"
          stroke-width="6"
        />
      ))}
      <rect
        class="gloom"
        width="1600"
        height="620"
        fill="#0b0520"
        style={{ opacity: (nuisance === 'bats' ? 0.85 : 0.6) * (1 - share) }}
      />
      <g
        fill="none"
        stroke="#1c0b3f"
        stroke-width="6"
        stroke-linecap="round"
        stroke-linejoin="round"
      >
        <Floor share={share} />
        <Prop wait={2 - mended} at={[800, 170]} broken="translateY(70px) rotate(7deg)">
          <Bunting />
        </Prop>
        <Prop wait={1 - mended} at={[420, 170]} broken="translateY(60px) rotate(38deg)">
          <Lamps side={-1} />
        </Prop>
        <Prop wait={4 - mended} at={[1180, 170]} broken="translateY(50px) rotate(-31deg)">
          <Lamps side={1} />
        </Prop>
        <Prop wait={0 - mended} at={[300, 510]} broken="translate(-40px, 50px) rotate(-84deg)">
          <Speaker />
        </Prop>
        <Prop wait={3 - mended} at={[1300, 510]} broken="translate(30px, 14px) rotate(24deg)">
          <Speaker />
        </Prop>
        <Prop wait={7 - mended} at={[800, 385]} broken="translate(20px, 10px) rotate(-13deg)">
          <rect x="-190" y="-66" width="380" height="132" rx="30" fill="#a3187a" />
          <rect x="-170" y="-48" width="340" height="96" rx="16" fill="#1c0b3f" />
          <text y="32">CLUB</text>
        </Prop>
        <Prop wait={5 - mended} at={[800, 580]} broken="translateY(14px) rotate(9deg)">
          <Decks />
        </Prop>
        <Prop wait={6 - mended} at={[800, 235]} broken="translate(330px, 370px) rotate(100deg)">
          <path class="lit" d="M0 -60V-240" stroke="#b28cff" />
          <image href={drawing('mirror-ball')} x="-70" y="-70" width="140" height="140" />
        </Prop>
      </g>
      {HAUNTS.map(([x, y, size], at) => (
        <g
          transform={`translate(${x} ${FLIERS.includes(nuisance) ? y * 0.8 - (at % 3) * 40 + 30 : y}) scale(${x > 800 ? -1 : 1} 1)`}
        >
          <image
            class="nuisance"
            data-gone={at < gone}
            style={{ animationDelay: `${(at % 2) * -600}ms` }}
            href={spriteOf(nuisance)}
            x={-size / 2}
            y={-size / 2}
            width={size}
            height={size}
          />
        </g>
      ))}
      {tide && (
        <path
          class="tide"
          d={`M-100 0${'q50 -36 100 0t100 0'.repeat(9)}V300H-100Z`}
          fill={tide}
          style={{ transform: `translateY(${725 + share * 205}px)` }}
        />
      )}
    </svg>
  );
}
