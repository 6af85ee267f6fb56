/** The line to the server. It mends itself, and keeps no rule of the game. */

import type { Command, Hello, Message, Refusal, State } from './view.js';

const RETRY = 1000;

export interface LinkListener {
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
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify({ type: 'act', screen, command }));
  }

  #connect(): void {
    const socket = new WebSocket(`${location.origin.replace('http', 'ws')}/socket`);
    let isInside = false;
    this.#socket = socket;
    socket.onopen = () => socket.send(JSON.stringify(this.hello));
    socket.onclose = () => {
      this.listener.online(false);
      setTimeout(() => this.#connect(), RETRY);
    };
    socket.onmessage = ({ data }: MessageEvent<string>) => {
      const message = JSON.parse(data) as Message;
      if (message.type === 'seated') {
        this.hello = { type: 'resume', token: message.token };
        this.listener.seated(message.token);
      } else if (message.type === 'state') {
        this.#skew = message.now - performance.now();
        if (!isInside) this.listener.online((isInside = true));
        this.listener.state(message);
      } else if (isInside && message.code !== 'no-seat') {
        this.listener.refused(message);
      } else {
        socket.onclose = null;
        socket.close();
        this.listener.shutOut(message);
      }
    };
  }
}
