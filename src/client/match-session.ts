import pRetry from 'p-retry';
import { randomSequence, type Sequence } from '../dice/index.js';
import { type Act, actOf, afterPause } from '../match/index.js';
import type { Command, Note, ServerFrame, Update, Welcome } from '../protocol/index.js';
import type { Receipt } from '../record/receipt.js';
import { getArchive, matchUrl } from './api.js';
import { ArchiveKeeper } from './archive-keeper.js';
import { Connection, type ConnectionStatus } from './connection.js';
import { DiceKeeper } from './dice-keeper.js';
import { FairgammonError } from './error.js';
import { type ReceiptStore, saverOf } from './receipt-store.js';
import type { MatchView } from './view.js';
import { type Contradiction, Witness } from './witness.js';

export interface ClientOptions {
  /** The server's address. Several nodes of one server are tried in turn. */
  readonly server: string | readonly string[];
  readonly id: string;
  /** Without one, the client watches. */
  readonly token?: string | undefined;
  /** Default: memory only, which loses the evidence, and a `live` game, with the process. */
  readonly store?: ReceiptStore | undefined;
  /** The public keys, or their ids, that the server may sign with. */
  readonly pinnedKeys?: readonly string[] | undefined;
  /** Replaces the CSPRNG, to replay a known game. */
  readonly sequenceFor?: ((game: number) => Sequence) | undefined;
  /** Closes the client, or gives up connecting. */
  readonly signal?: AbortSignal | undefined;
}

/** All that a client does unprompted: it stays connected, checks the server, and does its part for the dice. */
export class MatchSession {
  readonly witness: Witness;
  readonly dice: DiceKeeper;
  readonly archives: ArchiveKeeper;
  readonly connection: Connection;
  readonly save: () => Promise<void>;
  readonly listeners = new Set<() => void>();
  /** Undefined until the first event is known. */
  view: MatchView | undefined;
  endedBy: FairgammonError | undefined;

  readonly #options: ClientOptions;
  readonly #closing = new AbortController();
  #server = '';
  #status: ConnectionStatus = 'connecting';
  #notes: readonly Note[] = [];
  #skew = 0;
  #paused = 0;
  #problem: FairgammonError | null = null;
  #isDoingDuty = false;

  constructor(options: ClientOptions, store: ReceiptStore, receipt: Receipt) {
    this.#options = options;
    this.witness = new Witness(receipt, options.pinnedKeys);
    this.save = saverOf(store, receipt);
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
      onFrame: (frame) => this.#receive(frame),
      onStatus: (status, cause) => this.#onStatus(status, cause),
    });
    options.signal?.addEventListener('abort', () => this.connection.close(), {
      signal: this.#closing.signal,
    });
    if (receipt.alarm)
      this.connection.close(new FairgammonError({ code: 'alarm', message: receipt.alarm.message }));
    else if (options.signal?.aborted) this.connection.close();
  }

  #onStatus(status: ConnectionStatus, cause: FairgammonError | undefined): void {
    this.#status = status;
    this.endedBy = cause;
    if (cause) this.#closing.abort();
    this.#publish();
  }

  #receive(frame: Exclude<ServerFrame, { type: 'refused' }>): void {
    if (frame.type !== 'time') {
      const contradiction = this.witness.hear(frame, this.#asked(this.connection.inFlight));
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
    this.#keep();
  }

  #asked(command: Command | undefined): Act | undefined {
    const { state, receipt } = this.witness;
    if (!command || !state || !receipt.seat) return undefined;
    const isAside = command.type === 'chat' || command.type === 'rematch' || command.type === 'sign';
    return isAside ? undefined : actOf(state, receipt.seat, command);
  }

  #raiseAlarm(contradiction: Contradiction, frame?: Welcome | Update): void {
    const events = frame?.events.filter(({ seq }) => seq >= contradiction.seq) ?? [];
    this.witness.receipt.alarm = { ...contradiction, events, heads: frame?.heads ?? [] };
    this.connection.close(new FairgammonError({ code: 'alarm', message: contradiction.message }));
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
        if (command && !this.connection.isSending(command.type)) await this.connection.send(command);
      } catch (error) {
        // A refusal means little if the match has moved on in the meantime.
        if (this.witness.state === state && !this.endedBy) this.#report(error);
      }
    }
    this.#isDoingDuty = false;
  }

  #report(error: unknown): void {
    const notSaved = { code: 'not-saved', message: `The receipt could not be saved: ${error}` };
    this.#problem = error instanceof FairgammonError ? error : new FairgammonError(notSaved);
    this.#publish();
  }

  #keep(): void {
    this.save().catch((error) => this.#report(error));
    this.#publish();
  }

  #publish(): void {
    const { state, receipt } = this.witness;
    this.view = state && {
      seat: this.#options.token ? receipt.seat : null,
      state: afterPause(state, this.#paused),
      events: receipt.events,
      notes: this.#notes,
      connection: this.#status,
      skew: this.#skew,
      archives: receipt.games.filter(({ archive }) => archive).map(({ game }) => game),
      alarm: receipt.alarm ?? null,
      problem: this.#problem,
    };
    for (const listener of [...this.listeners]) listener();
  }
}
