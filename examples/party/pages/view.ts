/** The server's types, which `wire.ts` has from the Rust source, and some handier forms of them. */

import type * as Wire from './wire.js';

export type * from './wire.js';

export const HEATS: Wire.Heat[] = ['mild', 'warm', 'spicy'];
export const TOPICS: Wire.Topic[] = ['everyday', 'food', 'work', 'travel', 'dating'];

/** Each screen, by its name. */
export type Screens = { [Name in Wire.Screen['is']]: Extract<Wire.Screen, { is: Name }> };

export type Command = Wire.RoomCommand | Wire.GameCommand;
export type Hello = Exclude<Wire.Request, { type: 'act' | 'shut' }>;
export type State = Extract<Wire.Message, { type: 'state' }>;
export type Refusal = Extract<Wire.Message, { type: 'refused' }>;
