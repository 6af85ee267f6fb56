/** Makes a pack's sounds and sprites away from the page. It answers `null` if it cannot. */

import init, { Bundle } from '../wasm/bindings.js';
import { type WorkerSetup, type Job, perform } from './pack/jobs.js';

let bundle: Promise<Bundle>;

async function open({ module, bytes, lengths }: WorkerSetup): Promise<Bundle> {
  await init({ module_or_path: module });
  return new Bundle(bytes, lengths);
}

async function answer(job: Job): Promise<void> {
  const result = await perform(await bundle, job);
  postMessage(result, { transfer: [result instanceof Float32Array ? result.buffer : result] });
}

onmessage = ({ data }: MessageEvent<WorkerSetup | Job>) => {
  if ('module' in data) bundle = open(data);
  else answer(data).catch(() => postMessage(null));
};
