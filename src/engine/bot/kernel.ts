import { BAR, type Position, type Variant } from '../../game/rules/index.js';
import { type Outcomes, type Payoffs, RESULTS } from './outcomes.js';

/** With or without WebAssembly's vector instructions. Both give the same numbers. */
export type Path = 'vector' | 'plain';

/** A place in the kernel's memory. */
export type Address = number;

/** What assembly/index.ts exports. */
export interface KernelExports {
  readonly memory: WebAssembly.Memory;
  readonly WEIGHTS: WebAssembly.Global;
  readonly PAYOFFS: WebAssembly.Global;
  readonly PLAYS: WebAssembly.Global;
  readonly FUTURES: WebAssembly.Global;
  readonly weightCount: WebAssembly.Global;
  allocate(bytes: number): Address;
  playNardy(): void;
  restart(): void;
  judge(judged: Address): number;
  listPlays(position: Address, high: number, low: number): number;
  playEachRoll(position: Address): void;
}

// The layout of a judged position, as in assembly/board.ts.
const OPP = 32;
const CHANCES = 64;
const WORTH = 88;
export const JUDGED_BYTES = 96;

/** One running copy of the WebAssembly kernel, and the way in and out of its memory. */
export class Kernel<Exports extends KernelExports = KernelExports> {
  readonly run: Exports;
  /** Room for one judged position. */
  readonly scratch: Address;
  #bytes = new Uint8Array();
  #floats = new Float32Array();

  constructor(
    module: WebAssembly.Module,
    readonly variant: Variant,
    imports: WebAssembly.Imports = {},
  ) {
    this.run = new WebAssembly.Instance(module, imports).exports as unknown as Exports;
    this.scratch = this.run.allocate(JUDGED_BYTES);
    if (variant === 'long-nardy') this.run.playNardy();
  }

  /** A view goes empty when the memory grows. */
  get bytes(): Uint8Array {
    if (this.#bytes.length === 0) this.#bytes = new Uint8Array(this.run.memory.buffer);
    return this.#bytes;
  }

  get floats(): Float32Array {
    if (this.#floats.length === 0) this.#floats = new Float32Array(this.run.memory.buffer);
    return this.#floats;
  }

  get weights(): Float32Array {
    return new Float32Array(this.run.memory.buffer, this.run.WEIGHTS.value, this.run.weightCount.value);
  }

  setPayoffs(payoffs: Payoffs): void {
    this.floats.set(payoffs, this.run.PAYOFFS.value / 4);
  }

  write({ own, opp }: Position, at = this.scratch): Address {
    this.bytes.set(own, at);
    this.bytes.set(opp, at + OPP);
    return at;
  }

  /** Copies a position as the other side sees it. */
  flip(from: Address, to: Address): Address {
    this.bytes.copyWithin(to, from + OPP, from + 2 * OPP).copyWithin(to + OPP, from, from + OPP);
    return to;
  }

  positionAt(at: Address): Position {
    const side = (start: Address): number[] => Array.from(this.bytes.subarray(start, start + BAR + 1));
    return { own: side(at), opp: side(at + OPP) };
  }

  outcomesAt(at: Address): Outcomes {
    const { floats } = this;
    const first = (at + CHANCES) / 4;
    return RESULTS.map((_, index) => floats[first + index] ?? 0);
  }

  /** The chances of the side that rolls next. */
  opposingOutcomesAt(at: Address): Outcomes {
    const { floats } = this;
    const last = (at + WORTH) / 4 - 1;
    return RESULTS.map((_, index) => floats[last - index] ?? 0);
  }

  worthAt(at: Address): number {
    return this.floats[(at + WORTH) / 4] ?? 0;
  }

  setJudgement(at: Address, outcomes: Outcomes, worth: number): void {
    this.floats.set([...outcomes, worth], (at + CHANCES) / 4);
  }
}
