#!/usr/bin/env node
/** `npx fanfare` */

import { spawn } from 'node:child_process';
import { constants } from 'node:os';

import { findCommand } from './command.js';

function fail(fault: unknown): never {
  console.error(`error: ${(fault as Error).message}`);
  process.exit(2);
}

try {
  const command = spawn(findCommand(), process.argv.slice(2), { stdio: 'inherit' });
  command.on('error', fail);
  command.on('exit', (status, signal) => {
    process.exit(signal ? 128 + constants.signals[signal] : status);
  });
  // The terminal sends an interrupt to both, and the command must be left to tidy up.
  process.on('SIGINT', () => {});
  process.on('SIGTERM', () => command.kill());
} catch (fault) {
  fail(fault);
}
