import { EventEmitter } from 'node:events';
import { type Clock, repeat } from '../../platform/clock.js';
import type { PrismaClient } from '../db/generated/client.js';
import { randomToken } from '../keys/secrets.js';
import { forgetFuture, type Outage, readOutages, writeBeat, writeOutage } from './heartbeat.js';
import type { Logger } from './log.js';

const BEAT_MS = 1000;
/** With no beat from any node for this long, the service was down. */
const SILENCE_MS = 2500;
const NODE_DEAD_MS = 5000;
/** Players need this long to find the server again after an outage, so it counts as part of it. */
const RECONNECT_MS = 3000;

export function downtimeBetween(outages: readonly Outage[], from: number, to: number): number {
  let total = 0;
  let counted = from;
  // Outages that different nodes wrote may overlap.
  for (const { startedAt, endedAt } of outages) {
    const end = Math.min(endedAt, to);
    total += Math.max(0, end - Math.max(startedAt, counted));
    counted = Math.max(counted, end);
  }
  return total;
}

/**
 * Knows when no move could be stored, so that no clock runs then. Every node writes a beat each second;
 * a gap in the beats is an outage, whether from a crash, a restart, a lost database or a full disk.
 */
export class Uptime extends EventEmitter<{ outage: []; nodes: [] }> {
  readonly node = randomToken(6);
  otherNodes: readonly string[] = [];

  readonly #prisma: PrismaClient;
  readonly #log: Logger;
  readonly #clock: Clock;
  #outages: readonly Outage[] = [];
  #outagesUpTo = 0;
  #beatAt = 0;
  #beating: Promise<void> | undefined;
  /** A span in which commits failed, though beats may have got through. */
  #failing: Outage | undefined;
  #storedFailing: Outage | undefined;
  /** When this node began, if no other was running then. */
  #startedAloneAt: number | undefined;
  #stopBeating: (() => Promise<void>) | undefined;

  constructor(prisma: PrismaClient, log: Logger, clock: Clock) {
    super();
    this.#prisma = prisma;
    this.#log = log;
    this.#clock = clock;
  }

  async start(): Promise<void> {
    await this.#beat();
    if (this.#outagesUpTo === this.#beatAt) this.#startedAloneAt = this.#beatAt;
    this.#stopBeating = repeat(this.#clock, BEAT_MS, () =>
      this.#beat().catch((err) => this.#log.error({ err }, 'the database does not take writes')),
    );
  }

  /** Beats begin before the port opens, but until then the outage that this node ends goes on. */
  listening(): void {
    if (this.#startedAloneAt) this.commitFailed(this.#startedAloneAt);
  }

  async stop(): Promise<void> {
    await this.#stopBeating?.();
    await this.#beating?.catch(() => {});
  }

  /** Whether all outages up to now are known. Until they are, no deadline may be judged. */
  get isSettled(): boolean {
    return Math.abs(this.#clock.now() - this.#beatAt) < SILENCE_MS && this.#failing === this.#storedFailing;
  }

  /** Rejects while the database takes no writes. */
  async settle(): Promise<void> {
    while (!this.isSettled) await this.#beat();
  }

  commitFailed(begunAt: number): void {
    const now = this.#clock.now();
    const goesOn = this.#failing && begunAt - this.#failing.endedAt < SILENCE_MS;
    this.#failing = { startedAt: (goesOn && this.#failing?.startedAt) || begunAt, endedAt: now };
  }

  /** The time that a jump of the clock skips has passed for nobody, so it is an outage. */
  clockJumped(from: number): void {
    const now = this.#clock.now();
    const unstored = this.#failing === this.#storedFailing ? undefined : this.#failing;
    this.#failing = { startedAt: Math.min(from, now, unstored?.startedAt ?? now), endedAt: now };
    // If this fails, so does the next beat, which reports it.
    this.settle().catch(() => {});
  }

  downtimeSince(at: number, now: number): number {
    return at >= this.#outagesUpTo + RECONNECT_MS ? 0 : downtimeBetween(this.#outages, at, now);
  }

  /** Of another node. One that was seen at work after our latest beat may simply have started since. */
  hasDied(node: string, seenAt: number): boolean {
    return !this.otherNodes.includes(node) && seenAt < this.#beatAt;
  }

  #beat(): Promise<void> {
    this.#beating ??= this.#writeBeat().finally(() => {
      this.#beating = undefined;
    });
    return this.#beating;
  }

  async #writeBeat(): Promise<void> {
    const now = this.#clock.now();
    const failing = this.#failing;
    if (this.#beatAt === 0 || now < this.#beatAt - BEAT_MS) await forgetFuture(this.#prisma, now, BEAT_MS);
    if (failing && failing !== this.#storedFailing) {
      await writeOutage(this.#prisma, { startedAt: failing.startedAt, endedAt: now });
    }
    // On a start, however short the gap was, it was downtime.
    const silentSince = this.#beatAt === 0 ? now - BEAT_MS : now - SILENCE_MS;
    const pulse = await writeBeat(this.#prisma, {
      node: this.node,
      now,
      silentSince,
      aliveSince: now - NODE_DEAD_MS,
    });

    const outagesUpTo = pulse.outagesUpTo ?? 0;
    const hasNewOutage = outagesUpTo !== this.#outagesUpTo;
    if (hasNewOutage) {
      const outages = await readOutages(this.#prisma);
      this.#outages = outages.map((outage) => ({ ...outage, endedAt: outage.endedAt + RECONNECT_MS }));
      this.#outagesUpTo = outagesUpTo;
    }
    const hasLostNode = this.otherNodes.some((node) => !pulse.nodes.includes(node));
    this.otherNodes = pulse.nodes;
    this.#beatAt = now;
    this.#storedFailing = failing;
    if (hasNewOutage) this.emit('outage');
    if (hasLostNode) this.emit('nodes');
  }
}
