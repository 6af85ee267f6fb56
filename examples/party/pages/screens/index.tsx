/** What draws each screen. The compiler holds this table to the screens that the server has. */

import type { ComponentType, JSX } from 'preact';

import type { Screen, Screens } from '../view.js';
import { AlibiAuthors, AlibiEntry, AlibiVote, AlibiWrite } from './alibi.js';
import { ChainSetup, ChainTurn } from './chain.js';
import { ChainCircle, ChainCurtain, ChainEnd, ChainShown } from './chain-reveal.js';
import { ShiftResult, ShiftRules, ShiftWork } from './emergency.js';
import { Leg, TimeUp } from './leg.js';
import { Invitation, Menu } from './menu.js';
import { Poll, PollResult } from './poll.js';
import { RushOffer, RushReady, RushResult, RushSetup } from './rush.js';
import { Encore, Standings } from './scores.js';

const SCREENS: { [Name in keyof Screens]: (screen: Screens[Name]) => JSX.Element } = {
  menu: Menu,
  standings: Standings,
  invitation: Invitation,
  poll: Poll,
  'poll-result': PollResult,
  'quiet-result': Standings,
  encore: Encore,
  'alibi-write': AlibiWrite,
  'alibi-vote': AlibiVote,
  'alibi-winner': AlibiEntry,
  'alibi-double-take': AlibiEntry,
  'alibi-authors': AlibiAuthors,
  'shift-rules': ShiftRules,
  'shift-work': ShiftWork,
  'shift-result': ShiftResult,
  'chain-setup': ChainSetup,
  'chain-turn': ChainTurn,
  'chain-curtain': ChainCurtain,
  'chain-link': ChainShown,
  'chain-circle': ChainCircle,
  'chain-end': ChainEnd,
  'rush-setup': RushSetup,
  'rush-ready': RushReady,
  'rush-leg': Leg,
  'rush-time': TimeUp,
  'rush-overtime': RushOffer,
  'rush-result': RushResult,
  'rush-rematch': RushOffer,
};

export function Content({ screen }: { screen: Screen }): JSX.Element {
  const Drawn = SCREENS[screen.is] as ComponentType<Screen>;
  return <Drawn {...screen} />;
}
