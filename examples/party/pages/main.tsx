/** Joins the room as the stage or as a phone, and draws whatever the server says. */

import './styles/base.css';
import './styles/controls.css';
import './styles/parts.css';
import './styles/menu.css';
import './styles/rounds.css';
import './styles/relay.css';

import { render } from 'preact';

import { App } from './app.js';
import { Link } from './link.js';
import { Moments } from './moments.js';
import { Join, Notice } from './screens/join.js';
import { rememberSeat, seatOfTab } from './seat.js';
import type { Hello, State } from './view.js';

const TOAST = 4000;
const root = document.getElementById('app')!;
const isStage = location.pathname === '/stage';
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
    seated(token) {
      if (hello.type === 'join') rememberSeat({ token, name: hello.name });
    },
    state(next) {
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
      if (code === 'no-seat') rememberSeat(undefined);
      render(
        isStage ? <Notice>{message}</Notice> : <Join enter={enterOnce()} fault={message} />,
        root,
      );
    },
  });
}

/** A second tap on Join must not take a second seat. */
function enterOnce(): (hello: Hello) => void {
  let isUsed = false;
  return (hello) => {
    if (!isUsed) enter(hello);
    isUsed = true;
  };
}

// A link to a new room differs only after the #, which by itself loads nothing.
addEventListener('hashchange', () => location.reload());

const seat = seatOfTab();
if (isStage) {
  // The key leaves the address bar, which the whole room can see.
  if (location.hash) sessionStorage.setItem('party:key', location.hash.slice(1));
  history.replaceState(null, '', location.pathname);
  enter({ type: 'host', key: sessionStorage.getItem('party:key') ?? '' });
} else if (seat) {
  enter({ type: 'resume', token: seat.token });
} else {
  render(<Join enter={enterOnce()} />, root);
}
