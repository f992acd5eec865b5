import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { NEEDS_POSTGRES, testDatabaseUrl } from '../../support/database.js';
import { ServerProcess, type Settings } from '../../support/processes.js';
import { Crowd } from './crowd.js';

export type Figures = Record<string, number>;
export type Scenario = (stage: Stage, isFull: boolean) => Promise<Figures>;

/** The servers, players and files of one scenario, and all that went wrong in it. */
export class Stage {
  readonly folder = mkdtempSync(join(tmpdir(), 'fairgammon-faults-'));
  readonly #servers: ServerProcess[] = [];
  readonly #crowds: Crowd[] = [];
  readonly #misses: string[] = [];
  readonly #endsAt: number;

  constructor(minutes: number) {
    this.#endsAt = Date.now() + minutes * 60_000;
  }

  /** Counts from 1. Running out of time is a miss, but what was played until then is still audited. */
  *faults(count: number): Generator<number> {
    let fault = 1;
    for (; fault <= count && Date.now() < this.#endsAt; fault++) yield fault;
    this.require(fault > count, `There was time for only ${fault - 1} of ${count} faults`);
  }

  async postgres(): Promise<Settings> {
    const url = await testDatabaseUrl();
    if (!url) throw new Error(`This scenario ${NEEDS_POSTGRES}.`);
    return { DATABASE_URL: url };
  }

  /** With the default limits. Servers of one stage share their keys, as they share the folder. */
  async server(settings: Settings = {}): Promise<ServerProcess> {
    const server = await ServerProcess.start(this.folder, { LOG_LEVEL: 'warn', ...settings });
    this.#servers.push(server);
    return server;
  }

  async crowd(matches: number, thinkMs: number): Promise<Crowd> {
    const urls = this.#servers.map(({ url }) => url);
    const crowd = new Crowd(urls, matches, thinkMs);
    this.#crowds.push(crowd);
    await crowd.seated();
    return crowd;
  }

  require(holds: boolean, miss: string): void {
    if (!holds) this.#misses.push(miss);
  }

  /** Clears everything away, and gives the problems. */
  async strike(): Promise<string[]> {
    const problems = [...this.#misses, ...this.#crowds.flatMap((crowd) => crowd.problems)];
    for (const crowd of this.#crowds) crowd.close();
    for (const server of this.#servers) {
      await server.kill();
      if (server.crashes > 0) problems.push(`A server crashed:\n${server.output}`);
    }
    rmSync(this.folder, { recursive: true, force: true });
    return problems;
  }
}
