import type { Piscina } from 'piscina';
import type { SeatPerformance } from '../../../api/performance.js';
import type { BySeat } from '../../../game/rules/index.js';
import { VERSION } from '../../../platform/release.js';
import { threadFor } from '../../node/thread.js';
import type { PlayContext } from '../../play/index.js';
import type { Auditor } from '../audit/auditor.js';

const LOWEST_PRIORITY = 19;

/** Reviews a finished match when an admin first asks for it, on a thread that gets only the time that play leaves. */
export class Reviewer {
  readonly #context: PlayContext;
  readonly #auditor: Auditor;
  readonly #thread: Piscina;

  constructor(context: PlayContext, auditor: Auditor) {
    this.#context = context;
    this.#auditor = auditor;
    this.#thread = threadFor('admin/performance/worker.js', context.log, { niceIncrement: LOWEST_PRIORITY });
  }

  /** Undefined for a match that fails its audit. */
  async performanceIn(match: number): Promise<BySeat<SeatPerformance> | undefined> {
    const [kept] = await this.#auditor.query<{ seats: string }[]>`
      SELECT seats FROM performances WHERE match = ${match} AND release = ${VERSION}`;
    const seats = kept?.seats ?? (await this.#review(match));
    return seats === undefined ? undefined : JSON.parse(seats);
  }

  close(): Promise<void> {
    return this.#thread.destroy();
  }

  async #review(match: number): Promise<string | undefined> {
    const { fairQueue, stopping } = this.#context;
    const matter = await this.#auditor.open(match);
    const seats = await fairQueue.runOnThread<string | undefined>(() => this.#thread.run(matter), stopping);
    if (seats === undefined) return undefined;
    await this.#auditor.query`INSERT INTO performances VALUES (${match}, ${VERSION}, ${seats})
      ON CONFLICT (match) DO UPDATE SET release = excluded.release, seats = excluded.seats`;
    return seats;
  }
}
