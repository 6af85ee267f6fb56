/** A fault in what Fanfare was given. The message names the cause and the remedy. */
export class FanfareError extends Error {
  override readonly name = 'FanfareError';
}
