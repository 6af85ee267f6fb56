/** Words and figures, as the Studio prints them. */

/** `same-brain` as `Same brain`. */
export function title(name: string): string {
  const words = name.replace(/[-_]/g, ' ');
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** `450 ms`, or `1.4 s`. */
export function duration(millis: number): string {
  const whole = Math.round(millis);
  return whole < 1000 ? `${whole} ms` : `${Math.round(whole / 10) / 100} s`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

export function fileSize(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/** A message of the engine's or the server's, as a sentence. */
export function sentence(message: string): string {
  const text = /^\S*[/.]\w/.test(message)
    ? message
    : message.replace(/^./, (first) => first.toUpperCase());
  return /[.?!]$/.test(text) ? text : `${text}.`;
}

export function messageOf(fault: unknown): string {
  return sentence(fault instanceof Error ? fault.message : String(fault));
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}
