/** Works through a pack's jobs one at a time, so that an urgent one can go first. */

import type { Bundle } from '../../wasm/bindings.js';
import { type WorkerSetup, type Job, perform, type JobResult } from './jobs.js';

interface Entry {
  job: Job;
  deliver: (result: JobResult | undefined) => void;
}

export class JobQueue {
  readonly #bundle: Bundle;
  #entries: Entry[] = [];
  #worker: Worker | undefined;
  #answer: (result: JobResult | null) => void = () => {};
  #isClosed = false;

  constructor(bundle: Bundle, setup?: WorkerSetup) {
    this.#bundle = bundle;
    if (!setup) return;
    try {
      this.#worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
      this.#worker.onmessage = ({ data }: MessageEvent<JobResult | null>) => this.#answer(data);
      this.#worker.onerror = this.#worker.onmessageerror = () => this.#stopWorker();
      this.#worker.postMessage(setup);
    } catch {
      // A page cannot start a worker from another origin, such as a CDN.
      this.#stopWorker();
    }
  }

  /** Resolves to nothing if the queue closes first. */
  add(job: Job): Promise<JobResult | undefined> {
    return new Promise((deliver) => this.#entries.push({ job, deliver }));
  }

  prioritise(sound: string): void {
    const index = this.#entries.findIndex(({ job }) => 'sound' in job && job.sound === sound);
    if (index > 0) this.#entries.unshift(...this.#entries.splice(index, 1));
  }

  /** Does all that has been added, and closes. */
  async run(): Promise<void> {
    for (let entry; (entry = this.#entries.shift());) {
      entry.deliver((await this.#inWorker(entry.job)) ?? (await this.#onPage(entry.job)));
    }
    this.close();
  }

  close(): void {
    this.#isClosed = true;
    for (const entry of this.#entries.splice(0)) entry.deliver(undefined);
    this.#stopWorker();
  }

  #inWorker(job: Job): Promise<JobResult | null> {
    return new Promise((answer) => {
      this.#answer = answer;
      if (this.#worker) this.#worker.postMessage(job);
      else answer(null);
    });
  }

  async #onPage(job: Job): Promise<JobResult | undefined> {
    await nextTask();
    return this.#isClosed ? undefined : perform(this.#bundle, job).catch(() => undefined);
  }

  #stopWorker(): void {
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
