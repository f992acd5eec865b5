import { type Address, JUDGED_BYTES, Kernel, type KernelExports } from '../../src/engine/bot/kernel.js';
import type { Variant } from '../../src/game/rules/index.js';
import type { Random } from './random.js';

/** What assembly/learner.ts adds to the kernel. */
interface LearnerExports extends KernelExports {
  randomiseWeights(seed: number): void;
  isInTable(position: Address): number;
  runScout(position: Address): number;
  study(example: Address): void;
  studyPair(plays: Address): void;
  step(rate: number): void;
}

export type Learner = Kernel<LearnerExports>;

export function startLearner(module: WebAssembly.Module, variant: Variant, random: Random): Learner {
  const learner = new Kernel<LearnerExports>(module, variant, { env: { seed: random } });
  learner.run.randomiseWeights(Math.floor(random() * 2 ** 31));
  return learner;
}

/** The latest examples, each of one or more judged positions, in the learner's memory. */
export class Examples {
  seen = 0;
  private readonly start: Address;
  private readonly bytes: number;

  constructor(
    private readonly learner: Learner,
    private readonly capacity: number,
    positions: number,
  ) {
    this.bytes = positions * JUDGED_BYTES;
    this.start = learner.run.allocate(capacity * this.bytes);
  }

  add(...judged: readonly Address[]): Address {
    const at = this.at(this.seen++);
    for (const [index, from] of judged.entries()) {
      this.learner.bytes.copyWithin(at + index * JUDGED_BYTES, from, from + JUDGED_BYTES);
    }
    return at;
  }

  /** One of the latest fifth: what a much weaker network said is not worth learning. */
  draw(random: Random): Address {
    const recent = Math.min(this.capacity, Math.max(this.seen / 5, Math.min(this.seen, 60_000)));
    return this.at(this.seen - 1 - Math.floor(random() * recent));
  }

  private at(index: number): Address {
    return this.start + (index % this.capacity) * this.bytes;
  }
}
