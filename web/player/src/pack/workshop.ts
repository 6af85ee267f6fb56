/** Works through a pack's jobs one at a time, so that an urgent one can go first. */

import type { Bundle } from '../../wasm/door.js';
import { type Briefing, type Job, perform, type Product } from './jobs.js';

interface Order {
  job: Job;
  deliver: (product: Product | undefined) => void;
}

export class Workshop {
  readonly #bundle: Bundle;
  #orders: Order[] = [];
  #worker: Worker | undefined;
  #answer: (product: Product | null) => void = () => {};
  #isClosed = false;

  constructor(bundle: Bundle, briefing: Briefing) {
    this.#bundle = bundle;
    try {
      this.#worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
      this.#worker.onmessage = ({ data }: MessageEvent<Product | null>) => this.#answer(data);
      this.#worker.onerror = this.#worker.onmessageerror = () => this.#dismissWorker();
      this.#worker.postMessage(briefing);
    } catch {
      // A page cannot start a worker from another origin, such as a CDN.
      this.#dismissWorker();
    }
  }

  /** Resolves to nothing if the workshop closes first. */
  order(job: Job): Promise<Product | undefined> {
    return new Promise((deliver) => this.#orders.push({ job, deliver }));
  }

  hurry(sound: string): void {
    const index = this.#orders.findIndex(({ job }) => 'sound' in job && job.sound === sound);
    if (index > 0) this.#orders.unshift(...this.#orders.splice(index, 1));
  }

  /** Does all that has been ordered, and closes. */
  async run(): Promise<void> {
    for (let order; (order = this.#orders.shift());) {
      order.deliver((await this.#inWorker(order.job)) ?? (await this.#onPage(order.job)));
    }
    this.close();
  }

  close(): void {
    this.#isClosed = true;
    for (const order of this.#orders.splice(0)) order.deliver(undefined);
    this.#dismissWorker();
  }

  #inWorker(job: Job): Promise<Product | null> {
    return new Promise((answer) => {
      this.#answer = answer;
      if (this.#worker) this.#worker.postMessage(job);
      else answer(null);
    });
  }

  async #onPage(job: Job): Promise<Product | undefined> {
    await nextTask();
    return this.#isClosed ? undefined : perform(this.#bundle, job).catch(() => undefined);
  }

  #dismissWorker(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#answer(null);
  }
}

/** Lets the page breathe. A timer would wait a second in a hidden tab. */
export function nextTask(): Promise<void> {
  return new Promise((resume) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resume(port1.close());
    port2.postMessage(null);
  });
}
