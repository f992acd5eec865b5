import { Readable } from 'node:stream';
import { format } from 'node:util';
import { vi } from 'vitest';
import type { Settings } from './processes.js';

let calls = 0;

/**
 * Like `runCli`, but in this process, where the database's code is already compiled: a new process spends seconds
 * on that. It takes over the working folder and the environment, so only one call may run at a time.
 */
export async function callCli(cwd: string, args: string[], settings: Settings = {}, input = '') {
  const { argv, env } = process;
  const [home, crashListeners] = [process.cwd(), process.listeners('uncaughtException')];
  const printed = { stdout: '', stderr: '' };
  const print = (stream, text) => {
    printed[stream] += text;
    return true;
  };
  const spies = [
    vi.spyOn(console, 'log').mockImplementation((...words) => print('stdout', `${format(...words)}\n`)),
    vi.spyOn(console, 'error').mockImplementation((...words) => print('stderr', `${format(...words)}\n`)),
    vi.spyOn(process.stdout, 'write').mockImplementation((text) => print('stdout', text)),
    vi.spyOn(process.stderr, 'write').mockImplementation((text) => print('stderr', text)),
    vi.spyOn(process, 'stdin', 'get').mockReturnValue(Readable.from([input])),
  ];
  Object.assign(process, {
    argv: ['node', 'fairgammon', ...args],
    env: { PORT: '0', FAIRGAMMON_RECEIPTS: env.FAIRGAMMON_RECEIPTS, ...settings },
  });
  process.chdir(cwd);
  try {
    // Importing the module runs the command, and another query makes it another module.
    await import(/* @vite-ignore */ `../../src/cli/main.ts?call=${++calls}`);
    return { status: process.exitCode ?? 0, ...printed };
  } finally {
    process.chdir(home);
    Object.assign(process, { argv, env, exitCode: undefined });
    for (const spy of spies) spy.mockRestore();
    for (const listener of process.listeners('uncaughtException'))
      if (!crashListeners.includes(listener)) process.off('uncaughtException', listener);
  }
}
