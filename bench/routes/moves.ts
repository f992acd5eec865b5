import { setTimeout as sleep } from 'node:timers/promises';
import { fairgammon } from '../server/drivers/fairgammon.js';
import { Play } from '../server/load.js';
import type { Script } from '../server/scripts.js';

const MATCHES = 40;
const ACTIONS_PER_SECOND = 200;
/** Setting a game up is slower, and would hide a delay of the moves. */
const MOVES = new Set(['roll', 'reveal', 'play', 'double', 'take']);

/** The other matches, which go on at a steady pace for the whole run. */
export class Moves {
  #times: number[] | undefined;
  #isOver = false;
  readonly #tables: Promise<void>[];

  constructor(port: number, scripts: readonly Script[]) {
    this.#tables = Array.from({ length: MATCHES }, async (_, table) => {
      const script = scripts[table % scripts.length];
      // The first match is taken part of the way at once, so that the tables are not in step.
      for (let start = table * 2; !this.#isOver; start = 0) {
        const play = new Play(await fairgammon(port, script), script);
        await play.runTo(start);
        while (play.hasMore && !this.#isOver) await this.#step(play);
        play.room.close();
      }
    });
  }

  /** The milliseconds that each move sent during `work` took to reach the opponent. */
  async during(work: () => Promise<unknown>): Promise<number[]> {
    const times: number[] = [];
    this.#times = times;
    await work();
    this.#times = undefined;
    return times;
  }

  async stop(): Promise<void> {
    this.#isOver = true;
    await Promise.all(this.#tables);
  }

  async #step(play: Play): Promise<void> {
    await sleep((Math.random() * 2000 * MATCHES) / ACTIONS_PER_SECOND);
    const times = MOVES.has(play.script.actions[play.next].type) ? this.#times : undefined;
    const took = await play.step();
    times?.push(took);
  }
}
