import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import getPort, { portNumbers } from 'get-port';

export const CLI = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));
/** A command ends before optimised code would repay the time that it takes to compile. */
const SHORT_LIVED = ['--no-opt', '--liftoff-only', '--single-threaded-gc'];
const START_TIMEOUT_MS = 90_000;

export type Settings = Record<string, string | undefined>;

/** Below the ports that the system hands out, so that nothing takes it while its server is down. */
export function steadyPort(): Promise<number> {
  return getPort({ host: '127.0.0.1', port: portNumbers(randomInt(20_000, 30_000), 32_000) });
}

/** Runs the built command to its end in `cwd`, with no settings but those given. */
export function runCli(cwd: string, args: string[], settings: Settings = {}, input = '') {
  return new Promise<{ status: number | null; stdout: string; stderr: string }>((resolve) => {
    const options = {
      cwd,
      env: { PORT: '0', FAIRGAMMON_RECEIPTS: process.env.FAIRGAMMON_RECEIPTS, ...settings },
      timeout: START_TIMEOUT_MS,
    };
    const child = execFile(
      process.execPath,
      [...SHORT_LIVED, CLI, ...args],
      options,
      (_error, stdout, stderr) => resolve({ status: child.exitCode, stdout, stderr }),
    );
    child.stdin?.end(input);
  });
}

/** The value of one series at /metrics, such as `fairgammon_sockets`. A counter that was never raised is 0. */
export async function metric(url: string, series: string): Promise<number> {
  const lines = (await (await fetch(`${url}/metrics`)).text()).split('\n');
  return Number(lines.find((line) => line.startsWith(`${series} `))?.slice(series.length) ?? 0);
}

const running = new Set<ChildProcess>();
process.on('exit', () => {
  for (const child of running) child.kill('SIGKILL');
});

/** `fairgammon serve` as a process of its own, which comes back at the same address each time it is started. */
export class ServerProcess {
  readonly url: string;
  /** The end of what it has printed. */
  output = '';
  /** How often it ended without being told to. */
  crashes = 0;
  readonly #cwd: string;
  readonly #settings: Settings;
  #child: ChildProcess | undefined;

  private constructor(cwd: string, settings: Settings) {
    this.url = `http://127.0.0.1:${settings.PORT}`;
    this.#cwd = cwd;
    this.#settings = settings;
  }

  static async start(cwd: string, settings: Settings = {}): Promise<ServerProcess> {
    const server = new ServerProcess(cwd, { START_SECONDS: '0', PORT: `${await steadyPort()}`, ...settings });
    await server.start();
    return server;
  }

  launch(): void {
    const child = spawn(process.execPath, [CLI, 'serve'], {
      cwd: this.#cwd,
      env: this.#settings,
    });
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (text) => {
        this.output = (this.output + text).slice(-20_000);
      });
    }
    running.add(child);
    child.on('exit', () => {
      running.delete(child);
      if (!child.killed) this.crashes++;
    });
    this.#child = child;
  }

  async start(): Promise<void> {
    this.launch();
    await this.ready();
  }

  async ready(): Promise<void> {
    for (const deadline = Date.now() + START_TIMEOUT_MS; Date.now() < deadline; await sleep(50)) {
      if (!this.#child || !running.has(this.#child)) break;
      if ((await fetch(`${this.url}/readyz`).catch(() => undefined))?.ok) return;
    }
    throw new Error(`The server did not become ready:\n${this.output}`);
  }

  /** It keeps its sockets, and answers nothing. */
  hang(): void {
    this.#child?.kill('SIGSTOP');
  }

  /** Gives the exit status, which is null after a signal that was not handled. */
  async kill(signal: 'SIGKILL' | 'SIGTERM' = 'SIGKILL'): Promise<number | null> {
    const child = this.#child;
    if (child && running.has(child)) await Promise.all([once(child, 'close'), child.kill(signal)]);
    return child?.exitCode ?? null;
  }
}
