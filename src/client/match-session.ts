import pRetry from 'p-retry';
import { randomSequence } from '../dice/index.js';
import { afterPause } from '../match/index.js';
import type { Command, Note, ServerFrame, Update, Welcome } from '../protocol/index.js';
import type { SigningKey } from '../record/ed25519.js';
import type { Receipt } from '../record/receipt.js';
import { getArchive, matchUrl } from './api.js';
import { ArchiveKeeper } from './archive-keeper.js';
import { Connection, type ConnectionStatus } from './connection.js';
import { DiceKeeper } from './dice-keeper.js';
import { errandFor } from './errands.js';
import { FairgammonError } from './error.js';
import { checkPublicLog, type LogStanding } from './log-check.js';
import { type ClientOptions, keyIdIn } from './options.js';
import type { ReceiptStore } from './receipt-store.js';
import { Saver } from './saver.js';
import type { MatchView } from './view.js';
import { type Contradiction, Witness } from './witness.js';

/** What a device brings to a match. A spectator has no key. */
export interface Belongings {
  readonly store: ReceiptStore;
  readonly receipt: Receipt;
  readonly key: SigningKey | undefined;
}

/** All that a client does unprompted: it stays connected, checks the server, and does its part for the dice. */
export class MatchSession {
  readonly witness: Witness;
  readonly dice: DiceKeeper;
  readonly archives: ArchiveKeeper;
  readonly connection: Connection;
  readonly key: SigningKey | undefined;
  readonly save: () => Promise<void>;
  readonly listeners = new Set<() => void>();
  /** Undefined until the first event is known. */
  view: MatchView | undefined;
  endedBy: FairgammonError | undefined;

  readonly #options: ClientOptions;
  readonly #store: ReceiptStore;
  readonly #closing = new AbortController();
  #server = '';
  #status: ConnectionStatus = 'connecting';
  #notes: readonly Note[] = [];
  #skew = 0;
  #paused = 0;
  #problem: FairgammonError | null = null;
  #publicLog: LogStanding | null = null;
  #logCheck: Promise<void> | undefined;
  #isDoingDuty = false;

  constructor(options: ClientOptions, { store, receipt, key }: Belongings) {
    this.#options = options;
    this.#store = store;
    this.key = key;
    this.save = new Saver(store, receipt).save;
    if (key) {
      receipt.commandsFrom ??= receipt.events.length;
      receipt.commands ??= [];
      if (options.opponentKey) receipt.opponentKey ??= keyIdIn(options.opponentKey);
    }
    this.witness = new Witness(receipt, { isPlayer: key !== undefined, pinnedKeys: options.pinnedKeys });
    this.dice = new DiceKeeper(this.witness, this.save, options.sequenceFor ?? (() => randomSequence()));
    this.archives = new ArchiveKeeper(this.witness, {
      download: (game) => this.#download(game),
      onKept: () => this.#keep(),
      onContradiction: (contradiction) => this.#raiseAlarm(contradiction),
    });
    const servers = [options.server].flat();
    this.connection = new Connection({
      url: (attempt) => {
        this.#server = servers[attempt % servers.length] ?? '';
        return matchUrl(this.#server, options.id, '/socket');
      },
      hello: () => ({ type: 'hello', token: options.token, after: this.witness.latest.seq }),
      isUrgent: () => key !== undefined && !['waiting', 'ended'].includes(this.witness.state?.stage ?? ''),
      onFrame: (frame) => this.#receive(frame),
      onStatus: (status, cause) => this.#onStatus(status, cause),
    });
    options.signal?.addEventListener('abort', () => this.connection.close(), {
      signal: this.#closing.signal,
    });
    if (receipt.alarm) this.#halt(receipt.alarm);
    else if (options.signal?.aborted) this.connection.close();
  }

  send(command: Command): Promise<void> {
    const { witness, key } = this;
    return this.connection.send(errandFor(command, key && { witness, key, record: () => this.#record() }));
  }

  #onStatus(status: ConnectionStatus, cause: FairgammonError | undefined): void {
    this.#status = status;
    this.endedBy = cause;
    if (cause) this.#closing.abort();
    this.#publish();
  }

  async #receive(frame: Exclude<ServerFrame, { type: 'refused' }>): Promise<void> {
    if (frame.type === 'welcome' && !(await this.#mayWelcome(frame))) return;
    if (frame.type !== 'time') {
      const contradiction = await this.witness.hear(frame);
      if (contradiction) {
        this.#raiseAlarm(contradiction, frame);
        return;
      }
      this.#notes = frame.type === 'welcome' ? frame.notes : this.#notes.concat(frame.notes);
      if (frame.events.length > 0) [this.#paused, this.#problem] = [0, null];
    }
    if (frame.type !== 'update') {
      this.#skew = frame.now - Date.now();
      this.#paused = frame.paused;
    }
    void this.archives.fetchAnnounced();
    void this.#doDuty();
    if (this.witness.state?.stage === 'ended') this.#logCheck ??= this.#checkLog();
    this.#keep();
  }

  async #mayWelcome(frame: Welcome): Promise<boolean> {
    const { witness } = this;
    if (this.#status === 'online') {
      // Only a welcome may bring acts that this device did not send.
      const message = 'The server greeted a client that had not left.';
      const seq = witness.latest.seq + 1;
      this.#raiseAlarm({ seq, about: 'order', message, expected: 'update', actual: 'welcome' }, frame);
      return false;
    }
    // Another tab may have held the seat until now, and it saved each command before sending it.
    const stored = this.key && (await this.#store.load(witness.receipt.match).catch(() => undefined));
    if (stored) witness.absorb(stored);
    if (witness.receipt.alarm) this.#halt(witness.receipt.alarm);
    return !this.endedBy;
  }

  #halt({ message }: Contradiction): void {
    this.connection.close(new FairgammonError({ code: 'alarm', message }));
  }

  #raiseAlarm(contradiction: Contradiction, frame?: Welcome | Update): void {
    const events = frame?.events.filter(({ seq }) => seq >= contradiction.seq) ?? [];
    this.witness.receipt.alarm = { ...contradiction, events, heads: frame?.heads ?? [] };
    this.#halt(contradiction);
    this.#keep();
  }

  #download(game: number): Promise<Uint8Array | undefined> {
    const { id, token } = this.#options;
    return pRetry(() => getArchive(this.#server, id, game, token), {
      retries: Number.POSITIVE_INFINITY,
      // As eager as the socket: an archive proves most if it is held before the game starts.
      maxTimeout: 1000,
      signal: this.#closing.signal,
    }).catch(() => undefined);
  }

  /** Goes on for as long as the match changes under it, since each command may make another one due. */
  async #doDuty(): Promise<void> {
    const { seat } = this.witness.receipt;
    if (this.#isDoingDuty || !seat || !this.#options.token) return;
    this.#isDoingDuty = true;
    for (let done: unknown; this.witness.state && this.witness.state !== done && !this.endedBy; ) {
      const { state } = this.witness;
      done = state;
      try {
        const command = await this.dice.owed(state, seat);
        // A second copy of a roll that is still on its way could land in a later turn.
        if (command && !this.connection.isSending(command.type)) await this.send(command);
      } catch (error) {
        // A refusal means little if the match has moved on in the meantime.
        if (this.witness.state === state && !this.endedBy) this.#report(error);
      }
    }
    this.#isDoingDuty = false;
  }

  async #checkLog(): Promise<void> {
    const [site = ''] = [this.#options.server].flat();
    const { receipt } = this.witness;
    const { signal } = this.#closing;
    this.#publicLog = await checkPublicLog({
      server: this.#server,
      site,
      store: this.#store,
      receipt,
      signal,
    });
    if (this.#publicLog && !signal.aborted) this.#keep();
  }

  #report(error: unknown): void {
    const notSaved = { code: 'not-saved', message: `The receipt could not be saved: ${error}` };
    this.#problem = error instanceof FairgammonError ? error : new FairgammonError(notSaved);
    this.#publish();
  }

  #record(): Promise<void> {
    return this.save().catch((error) => this.#report(error));
  }

  #keep(): void {
    void this.#record();
    this.#publish();
  }

  #publish(): void {
    const { state, receipt, authorship } = this.witness;
    this.view = state && {
      seat: this.#options.token ? receipt.seat : null,
      state: afterPause(state, this.#paused),
      events: receipt.events,
      notes: this.#notes,
      connection: this.#status,
      skew: this.#skew,
      archives: receipt.games.filter(({ archive }) => archive).map(({ game }) => game),
      foreignActs: authorship.foreignActs,
      keyChanges: authorship.keyChanges,
      publicLog: this.#publicLog,
      alarm: receipt.alarm ?? null,
      problem: this.#problem,
    };
    for (const listener of [...this.listeners]) listener();
  }
}
