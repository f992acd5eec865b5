import {
  type Act,
  afterPause,
  decide,
  isDue,
  type Moment,
  nextDeadline,
  refusalOf,
} from '../../match/index.js';
import { RefusedError } from '../../protocol/index.js';
import type { Change, EntryRow, MatchRow } from '../../store/matches/change.js';
import type { Services } from '../services.js';
import type { Asker } from './audience.js';
import { draftOf, type Plan, progressOf } from './draft.js';
import { Ledger } from './ledger.js';
import { Vault } from './vault.js';

/** Says what to add to the match as it now stands, or throws a `RefusedError`. It may be asked again. */
export type Planner = (moment: Moment) => Plan | undefined | Promise<Plan | undefined>;

export interface Request {
  readonly asker: Asker;
  /** The seat and the id together, which no other command of the match shares. */
  readonly key: string;
}

/** A deadlock between two nodes' commits is a conflict that leaves nothing new to read. */
const MAX_BLIND_CONFLICTS = 5;

/** Changes one match: decide, commit, and only then tell. Its calls must not overlap; `Room` sees to that. */
export class Authority {
  readonly ledger = new Ledger();
  readonly vault: Vault;
  row: MatchRow;
  /** The archive that this node has just stored, until its game starts: both players are about to fetch it. */
  freshArchive: Change['archive'];
  /** Whether the database may hold entries that the ledger lacks. */
  isStale = true;

  #blindConflicts = 0;
  readonly #services: Services;
  readonly #onCommitted: (rows: readonly EntryRow[], asker?: Asker) => void;

  constructor(
    services: Services,
    row: MatchRow,
    onCommitted: (rows: readonly EntryRow[], asker?: Asker) => void,
  ) {
    this.#services = services;
    this.row = row;
    this.vault = new Vault(services, row);
    this.#onCommitted = onCommitted;
  }

  moment(): Moment {
    const now = Date.now();
    return { now, paused: this.#services.uptime.downtimeSince(this.ledger.state.at, now) };
  }

  deadline(): number {
    return nextDeadline(afterPause(this.ledger.state, this.moment().paused));
  }

  /** The plan that carries out an act, if the rules allow it. */
  async plan(act: Act | undefined, moment: Moment): Promise<Plan> {
    const { state } = this.ledger;
    const refusal = act && refusalOf(state, act);
    if (refusal) throw new RefusedError(refusal);
    return { decision: await decide(state, act, moment, this.vault), archive: this.vault.takeArchive() };
  }

  /**
   * Does whatever the house owes, and then what the planner asks for. Says whether that stored anything:
   * not if the planner had nothing to add, nor if the request had been carried out before.
   */
  async transact(planner?: Planner, request?: Request): Promise<boolean> {
    const { uptime } = this.#services;
    for (;;) {
      if (this.isStale) await this.#catchUp();
      if (request && this.ledger.hasDone(request.key)) return false;
      if (!uptime.isSettled) await uptime.settle();

      const moment = this.moment();
      if (isDue(this.ledger.state, moment)) {
        await this.#commit(await this.plan(undefined, moment));
        continue;
      }
      let plan: Plan | undefined;
      try {
        plan = await planner?.(moment);
      } catch (error) {
        // A command may be quicker than the news of the move that it answers, made on another node.
        if (error instanceof RefusedError && (await this.#wasBehind())) continue;
        throw error;
      }
      if (!plan) return false;
      if (await this.#commit(plan, request)) return true;
    }
  }

  async #wasBehind(): Promise<boolean> {
    const { position } = this.ledger;
    this.isStale = this.#services.database.shared;
    if (this.isStale) await this.#catchUp();
    return this.ledger.position > position;
  }

  async #catchUp(): Promise<void> {
    const { store } = this.#services;
    const { ledger } = this;
    const rows = await store.entriesAfter(this.row.number, ledger.position);
    ledger.replay(rows);
    if (rows.length > 0) this.#onCommitted(rows);
    // A token's hash is in the match's row alone, so that is read again once an opponent has joined.
    const lacksToken = ledger.state.black !== null && this.row.blackTokenHash === null;
    const row = (lacksToken && (await store.find(this.row.id))) || this.row;
    this.row = { ...row, ...progressOf(ledger.state, row.blackTokenHash) };
    await this.vault.restock(ledger.state);
    this.isStale = false;
  }

  /** False when the match has to be read again first. */
  async #commit(plan: Plan, request?: Request): Promise<boolean> {
    const { commits, signer, metrics, uptime, log } = this.#services;
    const { ledger } = this;
    const basis = { tip: ledger, state: ledger.state, row: this.row, signer };
    const { change, state, hash } = draftOf(basis, plan, request?.key ?? null);
    const { position } = ledger;
    const begunAt = Date.now();
    try {
      this.isStale = (await commits.commit(change)) === 'conflict';
    } catch (error) {
      metrics.commitFailures.inc();
      uptime.commitFailed(begunAt);
      // The answer may be all that was lost. What the database holds decides.
      this.isStale = true;
      await this.#catchUp();
      if (ledger.position === position) throw error;
      return false;
    }
    if (this.isStale) {
      metrics.conflicts.inc();
      await this.#catchUp();
      // Only a damaged database has rows in the way that no entry accounts for.
      if (ledger.position === position && ++this.#blindConflicts > MAX_BLIND_CONFLICTS) {
        throw new Error(`Match ${change.match} conflicts with stored rows that its log does not explain.`);
      }
      return false;
    }

    this.#blindConflicts = 0;
    ledger.append(change.entries, state, hash);
    this.row = change.row ?? this.row;
    this.freshArchive = state.stage === 'setup' ? (change.archive ?? this.freshArchive) : undefined;
    const reason = change.row?.endReason;
    if (reason) {
      metrics.matchesEnded.inc({ reason });
      log.info({ match: change.match, reason }, 'match ended');
    }
    metrics.entries.inc(change.entries.length);
    this.#onCommitted(change.entries, request?.asker);
    return true;
  }
}
