#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { OperatorError } from '../platform/operator-error.js';
import { DESCRIPTION, VERSION } from '../platform/release.js';
import { FairgammonError } from '../sdk/error.js';
import { EXIT_CRASH, EXIT_UNUSABLE_INPUT } from './exit-status.js';
import { printable } from './terminal.js';

/** Loaded on demand: `verify` should not wait for a web framework and a database to load. */
const COMMANDS: Readonly<Record<string, () => Promise<Command>>> = {
  serve: async () => (await import('./serve.js')).serveCommand(),
  demo: async () => (await import('./demo.js')).demoCommand(),
  verify: async () => (await import('./verify.js')).verifyCommand(),
  review: async () => (await import('./review.js')).reviewCommand(),
  analyse: async () => (await import('./analyse.js')).analyseCommand(),
  admin: async () => (await import('./admin.js')).adminCommand(),
  log: async () => (await import('./log.js')).logCommand(),
  ratings: async () => (await import('./ratings.js')).ratingsCommand(),
  bot: async () => (await import('./bot.js')).botCommand(),
  backup: async () => (await import('./backup.js')).backupCommand(),
  restore: async () => (await import('./restore.js')).restoreCommand(),
  keys: async () => (await import('./keys.js')).keysCommand(),
};

function throwInsteadOfExit(command: Command): void {
  command.exitOverride().commands.forEach(throwInsteadOfExit);
}

async function run(): Promise<void> {
  const program = new Command('fairgammon').description(DESCRIPTION).version(VERSION);
  const named = Object.entries(COMMANDS).filter(([name]) => name === process.argv[2]);
  for (const [, load] of named.length > 0 ? named : Object.entries(COMMANDS))
    program.addCommand(await load());
  throwInsteadOfExit(program);
  await program.parseAsync();
}

// Node's own status for a crash, 1, would read as a failed verification.
process.on('uncaughtException', (error) => {
  console.error('fairgammon: stopped by an error of its own, which says nothing about your files.\n', error);
  process.exit(EXIT_CRASH);
});

try {
  await run();
} catch (error) {
  if (error instanceof CommanderError) {
    // Commander has printed the cause. Its usual status, 1, would read as a failed verification.
    process.exitCode = error.exitCode === 0 ? 0 : EXIT_UNUSABLE_INPUT;
  } else if (error instanceof OperatorError || error instanceof FairgammonError) {
    // A server words its own refusals.
    console.error(
      `fairgammon: ${error instanceof FairgammonError ? printable(error.message) : error.message}`,
    );
    process.exitCode = EXIT_UNUSABLE_INPUT;
  } else {
    throw error;
  }
}
