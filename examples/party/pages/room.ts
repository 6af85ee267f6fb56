/** What every part of a screen can reach. */

import { createContext } from 'preact';
import { useContext } from 'preact/hooks';

import type { Tap } from './moments.js';
import type { Command, Door, Title, View } from './view.js';

export type Room = View & {
  door: Door;
  isStage: boolean;
  act: (command: Command) => void;
  /** Closes the room, and deletes it. */
  shut: () => void;
  tap: (action: Tap, button: Element) => void;
  now: () => number;
};

export const RoomContext = createContext<Room | undefined>(undefined);

export const useRoom = (): Room => useContext(RoomContext)!;

export const TITLES: Record<Title, string> = {
  'read-the-room': 'Read the Room',
  'alibi-club': 'Alibi Club',
  'club-emergency': 'Club Emergency',
  'relay-chain': 'Relay Chain',
  'pulse-rush': 'Pulse Rush',
  'act-it-out': 'Act It Out',
  'quieter-finale': 'Quieter Finale',
};

export const plural = (count: number, noun: string): string =>
  `${count} ${noun}${count === 1 ? '' : 's'}`;

export const listed = (names: string[]): string => new Intl.ListFormat('en-GB').format(names);
