import { afterPause, decide, isDue, type Moment, nextDeadline } from '../../../game/match/index.js';
import { RefusedError, refused } from '../../../game/protocol/index.js';
import type { Seat } from '../../../game/rules/index.js';
import type { PlayServices } from '../context.js';
import type { Change, EntryRow, MatchRow } from '../store/change.js';
import type { AllowedAct } from './allowed.js';
import { commit } from './commit.js';
import { type Addition, draftOf, progressOf } from './draft.js';
import { Ledger, type LedgerView } from './ledger.js';
import { Vault } from './vault.js';

/** A match as it stands, to be read and not changed. */
export interface ReadonlyMatch {
  readonly ledger: LedgerView;
  readonly row: MatchRow;
  readonly vault: Pick<Vault, 'fits'>;
  moment(): Moment;
}

/** What somebody means to add to a match. The house adds whatever follows from it. */
export interface Plan extends Pick<Addition, 'signature' | 'notes' | 'blackTokenHash'> {
  readonly act?: AllowedAct;
  readonly upload?: { readonly seat: Seat; readonly text: string } | undefined;
}

/** Says what to add to the match as it now stands, or throws a `RefusedError`. It may be asked again. */
export type Planner = (moment: Moment) => Plan | undefined | Promise<Plan | undefined>;

/** Hears of new rows, and of the command that they answer if this node stored them for one. */
export type Listener = (rows: readonly EntryRow[], command?: string) => void;

/** A deadlock between two nodes' commits is a conflict that leaves nothing new to read. */
const MAX_BLIND_CONFLICTS = 5;
/** A long match is read in pieces, between which other matches move. */
const ROWS_AT_ONCE = 256;

/** Changes one match: decide, commit, and only then tell. Its calls must not overlap; `Room` sees to that. */
export class Authority implements ReadonlyMatch {
  readonly #services: PlayServices;
  readonly #tell: Listener;
  readonly #ledger = new Ledger();
  readonly #vault: Vault;
  #row: MatchRow;
  #dueAt: number | undefined;
  /** The archive that this node has just stored, until its game starts: both players are about to fetch it. */
  #freshArchive: Change['archive'];
  /** Whether the database may hold entries that the ledger lacks. */
  #isStale = true;
  #blindConflicts = 0;

  constructor(services: PlayServices, row: MatchRow, tell: Listener) {
    this.#services = services;
    this.#row = row;
    this.#vault = new Vault(services, row);
    this.#tell = tell;
  }

  get ledger(): LedgerView {
    return this.#ledger;
  }

  get row(): MatchRow {
    return this.#row;
  }

  get vault(): ReadonlyMatch['vault'] {
    return this.#vault;
  }

  moment(): Moment {
    return this.#services.matchClock.momentOf(this.#ledger.state);
  }

  /** By the site's clock. */
  deadline(): number {
    const { state } = this.#ledger;
    return nextDeadline(afterPause(state, this.moment().paused)) - this.#services.matchClock.leadOf(state);
  }

  async archive(game: number): Promise<Change['archive'] | null> {
    const fresh = this.#freshArchive;
    return fresh?.game === game ? fresh : this.#services.store.archive(this.#row.number, game);
  }

  /** Reads what other nodes have written, and says whether there was anything. */
  async readOn(): Promise<boolean> {
    const { position } = this.#ledger;
    if (this.#isStale || this.#services.database.shared) await this.#catchUp();
    return this.#ledger.position > position;
  }

  /** Chat is the one part of a log that can be erased. Says whether some of it has been. */
  async rereadChat(): Promise<boolean> {
    if (!this.#ledger.notes.some(({ type }) => type === 'chat')) return false;
    return this.#ledger.reviseChat(await this.#services.store.chat(this.#row.number));
  }

  /**
   * Does whatever the house owes, and then what the planner asks for. Says whether that stored anything:
   * not if the planner had nothing to add, nor if a `command` of that name had been carried out before.
   */
  async transact(planner: Planner, command?: string): Promise<boolean> {
    const { uptime } = this.#services;
    for (;;) {
      if (this.#isStale) await this.#catchUp();
      if (command && this.#ledger.hasDone(command)) return false;
      if (!uptime.isSettled) await uptime.settle();

      const moment = this.moment();
      if (isDue(this.#ledger.state, moment)) {
        await this.#carryOut({}, moment);
        continue;
      }
      let plan: Plan | undefined;
      try {
        plan = await planner(moment);
      } catch (error) {
        // A command may be quicker than the news of the move that it answers, made on another node.
        if (error instanceof RefusedError && (await this.readOn())) continue;
        throw error;
      }
      if (!plan) return false;
      if (await this.#carryOut(plan, moment, command)) return true;
    }
  }

  async #catchUp(): Promise<void> {
    const { store, fairQueue } = this.#services;
    const ledger = this.#ledger;
    this.#isStale = true;
    const readPiece = async (): Promise<boolean> => {
      const rows = await store.entriesAfter(this.#row.number, ledger.position, ROWS_AT_ONCE);
      ledger.replay(rows);
      if (rows.length > 0) {
        this.#dueAt = undefined;
        this.#tell(rows);
      }
      return rows.length === ROWS_AT_ONCE;
    };
    // No clock runs in a finished match, so the rest of it can wait.
    const readNext =
      this.#row.state === 'ended' ? () => fairQueue.run('finished matches', readPiece) : readPiece;
    for (let hasMore = await readPiece(); hasMore; ) hasMore = await readNext();

    // A token's hash is in the match's row alone, so that is read again once an opponent has joined.
    const lacksToken = ledger.state.black !== null && this.#row.blackTokenHash === null;
    const row = (lacksToken && (await store.find(this.#row.id))) || this.#row;
    this.#row = { ...row, ...progressOf(ledger.state, row.blackTokenHash) };
    await this.#vault.restock(ledger.state);
    this.#isStale = false;
  }

  /** False when the match had to be read again, and the plan may no longer fit it. */
  async #carryOut(
    { act, upload, signature, notes, blackTokenHash }: Plan,
    moment: Moment,
    command?: string,
  ): Promise<boolean> {
    const ledger = this.#ledger;
    const { state, position } = ledger;
    const sequence = upload && this.#vault.deposit(state, upload.seat, upload.text);
    const decision = await decide(state, act, moment, this.#vault);
    const { change: drafted, steps } = draftOf(
      {
        tip: ledger,
        state,
        row: this.#row,
        dueAt: this.#dueAt,
        now: moment.now,
        signer: this.#services.signer,
      },
      // Spelled out: a spread with more fields after it gives V8 a new shape for every move.
      { signature, notes, blackTokenHash, decision, sequence, archive: this.#vault.takeArchive(), command },
    );
    const lead = this.#services.matchClock.leadOf(state);
    const change = lead && drafted.dueAt ? { ...drafted, dueAt: drafted.dueAt - lead } : drafted;

    try {
      if ((await commit(this.#services, change)) === 'committed') {
        this.#blindConflicts = 0;
        ledger.append(change.entries, steps);
        this.#remember(change);
        this.#tell(change.entries, command);
        return true;
      }
    } catch (error) {
      // The answer may be all that was lost. What the database holds decides.
      await this.#catchUp();
      if (ledger.position === position) throw error;
      return false;
    }
    await this.#catchUp();
    // Only a damaged database has rows in the way that no entry accounts for.
    if (ledger.position === position && ++this.#blindConflicts > MAX_BLIND_CONFLICTS) {
      throw refused('match-damaged', 'This match conflicts with stored rows that its log does not explain.');
    }
    return false;
  }

  #remember({ row = this.#row, dueAt = this.#dueAt, archive = this.#freshArchive }: Change): void {
    this.#row = row;
    this.#dueAt = dueAt;
    this.#freshArchive = this.#ledger.state.stage === 'setup' ? archive : undefined;
    this.#vault.release(this.#ledger.state);
  }
}
