/** Joins the room as the stage or as a phone, and draws whatever the server says. */

import './styles/base.css';
import './styles/controls.css';
import './styles/parts.css';
import './styles/menu.css';
import './styles/rounds.css';
import './styles/rush.css';
import './styles/emergency.css';
import './styles/chain.css';

import { render } from 'preact';

import { App } from './app.js';
import { Link } from './link.js';
import { Moments } from './moments.js';
import { Foyer, Join, Notice } from './screens/join.js';
import { HOST_KEY, SEAT } from './seat.js';
import type { Hello, State } from './view.js';

const TOAST = 4000;
const root = document.getElementById('app')!;
const isStage = location.pathname === '/stage';
const Entrance = isStage ? Foyer : Join;
document.documentElement.className = isStage ? 'stage' : 'phone';
document.body.classList.toggle('still', matchMedia('(prefers-reduced-motion: reduce)').matches);

function enter(hello: Hello): void {
  let state: State | undefined;
  let moments: Moments | undefined;
  let isOnline = true;
  let toast = '';
  let toastTimer: number | undefined;

  const draw = (): void => {
    if (state && moments) {
      const status = isOnline ? toast : 'Reconnecting…';
      render(<App state={state} link={link} moments={moments} status={status} />, root);
    } else if (!isOnline) {
      render(<Notice>The room is not answering. Still trying…</Notice>, root);
    }
  };
  const link: Link = new Link(hello, {
    opened: (key) => HOST_KEY.remember(key),
    seated(token) {
      if (hello.type !== 'join') return;
      SEAT.remember({ token, name: hello.name, code: hello.code.trim().toUpperCase() });
    },
    state(next) {
      // The address names the room that the phone is in, whichever link it came by.
      if (!state && !isStage) history.replaceState(null, '', `#${next.door.code}`);
      state = next;
      moments ??= new Moments(next.view, (screen, command) => link.act(screen, command), draw);
      moments.show(next.view, next.facts);
      draw();
    },
    refused({ code, message }) {
      // The first of two taps has done what the player meant.
      if (code === 'stale' || code === 'locked') return;
      toast = message;
      clearTimeout(toastTimer);
      toastTimer = setTimeout(() => {
        toast = '';
        draw();
      }, TOAST);
      draw();
    },
    online(isNow) {
      isOnline = isNow;
      draw();
    },
    shutOut({ code, message }) {
      moments?.destroy();
      state = undefined;
      if (['no-seat', 'wrong-key', 'shut'].includes(code))
        (isStage ? HOST_KEY : SEAT).remember(undefined);
      render(<Entrance enter={enterOnce()} fault={message} />, root);
    },
  });
}

/** A second tap must not take a second seat, or open a second room. */
function enterOnce(): (hello: Hello) => void {
  let isUsed = false;
  return (hello) => {
    if (!isUsed) enter(hello);
    isUsed = true;
  };
}

// A link to a new room differs only after the #, which by itself loads nothing.
addEventListener('hashchange', () => location.reload());

const linked = location.hash.slice(1);
if (isStage && linked) {
  // The key leaves the address bar, which the whole room can see.
  HOST_KEY.remember(linked);
  history.replaceState(null, '', location.pathname);
}
const [key, seat] = [HOST_KEY.ofTab(), SEAT.ofTab()];
if (isStage && key) {
  enter({ type: 'host', key });
} else if (!isStage && seat && ['', seat.code].includes(linked.toUpperCase())) {
  enter({ type: 'resume', token: seat.token });
} else {
  render(<Entrance enter={enterOnce()} />, root);
}
