import type { ChainedEvent, ServerFrame } from '../game/protocol/index.js';
import type { ClockReading, Receipt } from '../game/record/receipt.js';
import { deviceTime } from './device-time.js';

/** For nodes whose clocks differ, and for an event that takes a moment from one node to another. */
const SLACK_MS = 3000;
/** A hundred times what a bad clock drifts. */
const DRIFT = 0.01;
/** A smaller correction of the wall clock is lost in the slack. */
const CORRECTION_MS = 500;

/** How far the device's time has got ahead of its wall clock, which is all that another tab has in common with it. */
function gainOnWall(): number {
  return deviceTime() - Date.now();
}

/**
 * Holds the server's clock to this device's, and notes in the receipt where it has leapt ahead.
 *
 * An answer cannot come before its question, so each one shows how late it was on the server, at most, when this
 * device asked. A slow or broken link only loosens that bound, and so never counts against the server.
 * The server's time is taken less all its downtime, as the players' clocks take it.
 */
export class ClockMonitor {
  readonly #receipt: Receipt;
  #bound: ClockReading | undefined;
  /** When this device last asked anything that was answered. No event that is yet to come had happened by then. */
  #askedAt: number | undefined;
  #downtime = 0;
  #followed = 0;
  #gainWhenNoted = gainOnWall();

  constructor(receipt: Receipt) {
    this.#receipt = receipt;
    const { clock } = receipt;
    // A reading from the future shows that the device's clock has been set back since.
    if (clock && clock.device <= Date.now())
      this.#bound = { server: clock.server, device: clock.device + this.#gainWhenNoted };
    this.skipKnown();
  }

  /** The events so far were timed by another tab, or before a restart. */
  skipKnown(): void {
    for (const { paused = 0 } of this.#unfollowed()) this.#downtime += paused;
  }

  /** Call it once the frame's events are in the receipt. `askedAt` is when the client asked what the frame answers. */
  hear(frame: Exclude<ServerFrame, { type: 'refused' }>, askedAt: number | undefined): void {
    // A command causes the events of its answer. Those of a welcome may be much older than the hello.
    const notBefore = (frame.type === 'update' ? askedAt : undefined) ?? this.#askedAt;
    const events = this.#unfollowed();
    for (const event of events) this.#time(event, notBefore);
    if (frame.type !== 'update' && askedAt !== undefined)
      this.#tighten({ server: frame.now - frame.paused - this.#downtime, device: askedAt });
    this.#askedAt = askedAt ?? this.#askedAt;
    if (events.length > 0 || gainOnWall() - this.#gainWhenNoted > CORRECTION_MS) this.#note();
  }

  #note(): void {
    if (!this.#bound) return;
    this.#gainWhenNoted = gainOnWall();
    this.#receipt.clock = { server: this.#bound.server, device: this.#bound.device - this.#gainWhenNoted };
  }

  #unfollowed(): ChainedEvent[] {
    const events = this.#receipt.events.slice(this.#followed);
    this.#followed += events.length;
    return events;
  }

  #time({ seq, at, paused = 0 }: ChainedEvent, notBefore: number | undefined): void {
    this.#downtime += paused;
    const reading = { server: at - this.#downtime, device: deviceTime() };
    const ms = Math.round(reading.server - this.#latestAt(reading.device));
    if (ms > SLACK_MS) {
      this.#receipt.leaps = [...(this.#receipt.leaps ?? []), { seq, ms }];
      this.#bound = reading;
    }
    if (notBefore !== undefined) this.#tighten({ ...reading, device: notBefore });
  }

  /** The latest that it can be on an honest server. */
  #latestAt(device: number): number {
    if (!this.#bound) return Number.POSITIVE_INFINITY;
    return this.#bound.server + (device - this.#bound.device) * (1 + DRIFT);
  }

  #tighten(reading: ClockReading): void {
    if (reading.server < this.#latestAt(reading.device)) this.#bound = reading;
  }
}
