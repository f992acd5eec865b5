import type { Random } from '../../scripts/train/random.js';
import {
  choosePlay,
  type Level,
  type Situation,
  shouldDouble,
  shouldTake,
} from '../../src/engine/bot/index.js';
import { legalPlays, type Step, type Throw } from '../../src/game/rules/index.js';

export interface Contestant {
  play(situation: Situation, roll: Throw): Promise<readonly Step[]>;
  doubles(situation: Situation): Promise<boolean>;
  takes(situation: Situation): Promise<boolean>;
}

/** Processor time rather than the wall clock, which would count whatever else the machine is doing. */
export class Stopwatch {
  private readonly times: number[] = [];

  time<T>(decide: () => T): T {
    const before = process.cpuUsage();
    const decision = decide();
    const { user, system } = process.cpuUsage(before);
    this.times.push((user + system) / 1000);
    return decision;
  }

  /** In milliseconds, shortest first. */
  sorted(): Float64Array {
    return Float64Array.from(this.times).sort();
  }
}

export function computer(level: Level, stopwatch = new Stopwatch()): Contestant {
  return {
    play: async (situation, roll) => stopwatch.time(() => choosePlay(situation, roll, level)),
    doubles: async (situation) => stopwatch.time(() => shouldDouble(situation, level)),
    takes: async (situation) => stopwatch.time(() => shouldTake(situation, level)),
  };
}

/** For players that know nothing of the cube. */
export function cubeless(play: (situation: Situation, roll: Throw) => readonly Step[]): Contestant {
  return {
    play: async (situation, roll) => play(situation, roll),
    doubles: async () => false,
    takes: async () => true,
  };
}

export function randomPlayer(random: Random): Contestant {
  return cubeless(({ variant, position }, roll) => {
    const plays = legalPlays(variant, position, roll);
    return plays[Math.floor(random() * plays.length)]?.steps ?? [];
  });
}
