/** Requests. Every address is relative, so that a review site works from any path. */

import { storedToken } from './token.js';
import type { CheckRequest, ExportRequest, JobProgress, JobStatus } from './wire.js';

const POLL_MS = 150;

export async function request(path: string, init?: RequestInit): Promise<Response> {
  const headers = new Headers(init?.headers);
  if (path.startsWith('api/')) headers.set('authorization', `Bearer ${storedToken()}`);
  const response = await fetch(path, { ...init, headers }).catch(() => {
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
  job: CheckRequest | ExportRequest,
  stop: AbortSignal,
  onProgress: (progress: JobProgress) => void,
): Promise<{ address: string; result: T } | undefined> {
  const address = `api/jobs/${await post<number>(path, job)}`;
  for (;;) {
    await sleep(POLL_MS);
    const status = await get<JobStatus>(address);
    if (stop.aborted) {
      await request(address, { method: 'DELETE' });
      return undefined;
    }
    if (status.fault !== null) throw new Error(status.fault);
    if (status.result !== null) return { address, result: status.result as T };
    onProgress(status.progress);
  }
}
