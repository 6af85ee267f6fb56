/** Finds the `fanfare` command, which npm installs as a package for each platform. */

import { createRequire } from 'node:module';

export function findCommand(): string {
  const { FANFARE_COMMAND } = process.env;
  if (FANFARE_COMMAND) return FANFARE_COMMAND;
  const platform = `fanfare-cli-${process.platform}-${process.arch}`;
  const file = process.platform === 'win32' ? 'fanfare.exe' : 'fanfare';
  try {
    return createRequire(import.meta.url).resolve(`${platform}/${file}`);
  } catch (cause) {
    const remedy =
      'install `fanfare` again with its optional dependencies, ' +
      'or build the command with cargo and give its path in FANFARE_COMMAND';
    throw new Error(`the package \`${platform}\` is not installed: ${remedy}`, { cause });
  }
}
