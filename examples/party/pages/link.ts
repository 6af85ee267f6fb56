/** The line to the server. It mends itself, and keeps no rule of the game. */

import type { Command, Hello, Message, Refusal, Request, State } from './view.js';

/** The wait before each try at reconnecting doubles, between these. */
const [SOONEST, LATEST] = [125, 1000];

export interface LinkListener {
  opened(key: string): void;
  seated(token: string): void;
  state(state: State): void;
  refused(refusal: Refusal): void;
  online(isOnline: boolean): void;
  /** The room turned this device away, and the link has ended. */
  shutOut(refusal: Refusal): void;
}

export class Link {
  #socket: WebSocket | undefined;
  /** The server's clock, less this page's. */
  #skew = 0;
  #retry = SOONEST;

  constructor(
    private hello: Hello,
    private readonly listener: LinkListener,
  ) {
    this.#connect();
  }

  /** The server's time, for drawing a countdown and nothing else. */
  now(): number {
    return performance.now() + this.#skew;
  }

  act(screen: number, command: Command): void {
    this.#send({ type: 'act', screen, command });
  }

  shut(): void {
    this.#send({ type: 'shut' });
  }

  #send(request: Request): void {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(request));
  }

  #connect(): void {
    const socket = new WebSocket(`${location.origin.replace('http', 'ws')}/socket`);
    let isInside = false;
    this.#socket = socket;
    socket.onopen = () => this.#send(this.hello);
    socket.onclose = () => {
      this.listener.online(false);
      setTimeout(() => this.#connect(), this.#retry);
      this.#retry = Math.min(LATEST, 2 * this.#retry);
    };
    socket.onmessage = ({ data }: MessageEvent<string>) => {
      const message = JSON.parse(data) as Message;
      if (message.type === 'opened') {
        this.hello = { type: 'host', key: message.key };
        this.listener.opened(message.key);
      } else if (message.type === 'seated') {
        this.hello = { type: 'resume', token: message.token };
        this.listener.seated(message.token);
      } else if (message.type === 'state') {
        this.#retry = SOONEST;
        this.#skew = message.now - performance.now();
        if (!isInside) this.listener.online((isInside = true));
        this.listener.state(message);
      } else if (isInside && message.code !== 'no-seat' && message.code !== 'shut') {
        this.listener.refused(message);
      } else {
        socket.onclose = null;
        socket.close();
        this.listener.shutOut(message);
      }
    };
  }
}
