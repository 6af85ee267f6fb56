/** Requests. Every address is relative, so that a review site works from any path. */

import type { Progress } from './types.js';

const POLL_MS = 150;

export async function request(path: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(path, init).catch(() => {
    throw new Error('the Studio cannot be reached: see that it is still running');
  });
  if (response.ok) return response;
  const isSentence = response.headers.get('content-type')?.startsWith('text/plain');
  throw new Error(isSentence ? await response.text() : `${path} gave status ${response.status}`);
}

export async function get<T>(path: string, init?: RequestInit): Promise<T> {
  return (await (await request(path, init)).json()) as T;
}

export function post<T>(path: string, body: unknown = null): Promise<T> {
  const headers = { 'content-type': 'application/json' };
  return get(path, { method: 'POST', headers, body: JSON.stringify(body) });
}

export function sleep(millis: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, millis));
}

/** Runs a check or an export on the server. Gives nothing if it was stopped. */
export async function runJob<T>(
  path: string,
  order: unknown,
  stop: AbortSignal,
  onProgress: (progress: Progress) => void,
): Promise<{ address: string; result: T } | undefined> {
  const address = `api/jobs/${await post<number>(path, order)}`;
  for (;;) {
    await sleep(POLL_MS);
    const report = await get<Progress & { result: T | null; fault: string | null }>(address);
    if (stop.aborted) {
      await request(address, { method: 'DELETE' });
      return undefined;
    }
    if (report.fault !== null) throw new Error(report.fault);
    if (report.result !== null) return { address, result: report.result };
    onProgress(report);
  }
}
