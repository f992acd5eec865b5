import { Counter, collectDefaultMetrics, Gauge, Registry } from 'prom-client';

/** Labels are fixed words of ours, never anything that a user sent. */
export class Metrics {
  readonly registry = new Registry();

  readonly entries = this.#counter('entries_total', 'Events and notes committed by this node');
  readonly commitFailures = this.#counter(
    'commit_failures_total',
    'Commits that the database did not confirm',
  );
  readonly conflicts = this.#counter('commit_conflicts_total', 'Commits that lost a race with another node');
  readonly matchesCreated = this.#counter('matches_created_total', 'Matches created', 'dice');
  readonly matchesEnded = this.#counter('matches_ended_total', 'Matches ended', 'reason');
  readonly refusals = this.#counter('refusals_total', 'Refused socket frames', 'code');
  readonly cutOff = this.#counter('sockets_cut_off_total', 'Sockets that the server dropped', 'cause');

  constructor() {
    // The default of 10 ms would wake an idle server a hundred times a second.
    collectDefaultMetrics({ register: this.registry, eventLoopMonitoringPrecision: 100 });
  }

  gauge(name: string, help: string, read: () => number | Promise<number>): void {
    const gauge: Gauge = new Gauge({
      name: `fairgammon_${name}`,
      help,
      registers: [this.registry],
      collect: async () => gauge.set(await read()),
    });
  }

  #counter(name: string, help: string, ...labelNames: string[]): Counter {
    return new Counter({ name: `fairgammon_${name}`, help, labelNames, registers: [this.registry] });
  }
}
