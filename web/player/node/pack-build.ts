/** A pack's folder, built by the command into a bundle and the types of its `pack.toml`. */

import { execFile } from 'node:child_process';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';

import { findCommand } from './command.js';

const DEFAULT_EXPORT = `
declare const pack: import('fanfare').PackUrl<Facts>;
export default pack;
`;

export class PackBuild {
  readonly bundle: string;
  /** Its files and folders, and those of the packs that it extends and imports. */
  sources: string[] = [];
  #latest: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly folder: string,
    private readonly scratch: string,
  ) {
    this.bundle = path.join(scratch, `${path.basename(folder)}.fanfare`);
  }

  reads(file: string): boolean {
    const within = `${path.resolve(file)}${path.sep}`;
    return this.sources.some((source) => within.startsWith(`${source}${path.sep}`));
  }

  /** One at a time, so that the last save is the last to be written. */
  build(): Promise<void> {
    const built = this.#latest.then(() => this.#build());
    this.#latest = built.catch(() => {});
    return built;
  }

  async #build(): Promise<void> {
    await mkdir(this.scratch, { recursive: true });
    const facts = path.join(this.scratch, 'facts.d.ts');
    const words = ['build', this.folder, '-o', this.bundle, '--types', facts, '--list-sources'];
    await new Promise<void>((resolve, reject) => {
      execFile(findCommand(), words, (fault, sources, said) => {
        if (sources) this.sources = sources.trimEnd().split('\n');
        if (fault) reject(new Error(said || fault.message));
        else resolve();
      });
    });
    const types = `${await readFile(facts, 'utf8')}${DEFAULT_EXPORT}`;
    const file = path.join(this.folder, 'pack.toml.d.ts');
    if (types !== (await readFile(file, 'utf8').catch(() => ''))) await writeFile(file, types);
  }
}
