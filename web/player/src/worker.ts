/** Makes a pack's sounds and sprites away from the page. It answers `null` if it cannot. */

import init, { Bundle } from '../wasm/door.js';
import { type Briefing, type Job, perform } from './pack/jobs.js';

let bundle: Promise<Bundle>;

async function open({ module, bytes }: Briefing): Promise<Bundle> {
  await init({ module_or_path: module });
  return new Bundle(bytes);
}

async function answer(job: Job): Promise<void> {
  const product = await perform(await bundle, job);
  postMessage(product, { transfer: [product instanceof Float32Array ? product.buffer : product] });
}

onmessage = ({ data }: MessageEvent<Briefing | Job>) => {
  if ('module' in data) bundle = open(data);
  else answer(data).catch(() => postMessage(null));
};
