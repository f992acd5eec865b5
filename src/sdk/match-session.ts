import pRetry from 'p-retry';
import { actOf, afterPause, type MatchState, seatActOf, waitsToMeet } from '../game/match/index.js';
import {
  type Command,
  type Hello,
  matchCommandSchema,
  type Note,
  type ServerFrame,
  type Update,
  type Welcome,
} from '../game/protocol/index.js';
import { wasCalledOff } from '../game/record/called-off.js';
import type { SigningKey } from '../game/record/ed25519.js';
import { opponentOf } from '../game/rules/index.js';
import { getArchive, matchUrl } from './api.js';
import { ArchiveDownloader } from './archive-downloader.js';
import { ClockMonitor } from './clock-monitor.js';
import { Connection, type ConnectionStatus } from './connection.js';
import { FairgammonError } from './error.js';
import { holdingsOf, takeOverRoll, unseenIn } from './handover.js';
import type { LocalState } from './local-state.js';
import { checkPublicLog, type LogStatus } from './log-check.js';
import { noteTerms } from './noted-terms.js';
import type { ClientOptions } from './options.js';
import { type ActContext, PendingAct } from './pending-act.js';
import { unsignedCommand } from './pending-command.js';
import type { ReceiptStore } from './receipt-store.js';
import { ReceiptWriter } from './receipt-writer.js';
import { diceMakerFor, SeatDice } from './seat-dice.js';
import { SeatLease } from './seat-lease.js';
import { isConnected, type MatchView, rematchOf } from './view.js';
import { type Contradiction, Witness } from './witness.js';

/** All that a client does unprompted: it stays connected, checks the server, and does its part for the dice. */
export class MatchSession {
  readonly witness: Witness;
  readonly dice: SeatDice;
  readonly archives: ArchiveDownloader;
  readonly connection: Connection;
  readonly key: SigningKey | undefined;
  readonly save: () => Promise<void>;
  readonly listeners = new Set<() => void>();
  /** Undefined until the first event is known. */
  view: MatchView | undefined;
  endedBy: FairgammonError | undefined;

  readonly #options: ClientOptions;
  readonly #store: ReceiptStore;
  readonly #lease: SeatLease | undefined;
  readonly #actContext: ActContext | undefined;
  readonly #clockMonitor: ClockMonitor;
  readonly #closing = new AbortController();
  #server = '';
  #status: ConnectionStatus = 'connecting';
  #notes: readonly Note[] = [];
  #skew = 0;
  #paused = 0;
  #problem: FairgammonError | null = null;
  #publicLog: LogStatus | null = null;
  #logCheck: Promise<void> | undefined;
  #isSendingOwed = false;

  constructor(options: ClientOptions, { store, receipt, key }: LocalState) {
    this.#options = options;
    this.#store = store;
    this.key = key;
    this.save = new ReceiptWriter(store, receipt).save;
    this.#lease = key && new SeatLease(store, options.id);
    this.#clockMonitor = new ClockMonitor(receipt);
    const makeDice = key && diceMakerFor(key.secret, options.sequenceFor);
    this.witness = new Witness(receipt, {
      isPlayer: key !== undefined,
      makeDice,
      pinnedKeys: options.pinnedKeys,
    });
    this.dice = new SeatDice(this.witness, this.save, makeDice);
    this.#actContext = key && {
      witness: this.witness,
      dice: this.dice,
      key,
      record: () => this.#record(),
      raiseAlarm: (contradiction) => this.#raiseAlarm(contradiction),
    };
    this.archives = new ArchiveDownloader(this.witness, {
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
      hello: () => this.#hello(),
      maySend: async () => this.#lease?.isHeld() ?? true,
      isUrgent: () => key !== undefined && !['waiting', 'ended'].includes(this.witness.state?.stage ?? ''),
      onFrame: (frame, askedAt) => this.#receive(frame, askedAt),
      onStatus: (status, cause) => this.#onStatus(status, cause),
    });
    options.signal?.addEventListener('abort', () => this.connection.close(), {
      signal: this.#closing.signal,
    });
    if (receipt.alarm) this.#halt(receipt.alarm);
    else if (options.signal?.aborted) this.connection.close();
  }

  send(command: Command): Promise<void> {
    const { state, receipt } = this.witness;
    const parsed = matchCommandSchema.safeParse(command).data;
    const act =
      parsed && state && receipt.seat && seatActOf(actOf(state, receipt.seat, parsed), state.dice.scheme);
    return this.connection.send(
      this.#actContext && act ? new PendingAct(this.#actContext, parsed, act) : unsignedCommand(command),
    );
  }

  /** Takes in what the other tabs of this device have saved. */
  async catchUp(): Promise<void> {
    const { witness } = this;
    const stored = this.key && (await this.#store.load(witness.receipt.match).catch(() => undefined));
    if (!stored || witness.receipt.alarm) return;
    witness.absorb(stored);
    this.#clockMonitor.skipKnown();
    if (!witness.receipt.alarm) return;
    this.#halt(witness.receipt.alarm);
    this.#keep();
  }

  async #hello(): Promise<Hello> {
    if (this.#lease && !(await this.#lease.take())) await this.catchUp();
    const { witness, key } = this;
    return {
      type: 'hello',
      token: this.#options.token,
      holds: key && holdingsOf(witness, key),
      after: witness.latest.seq,
    };
  }

  #onStatus(status: ConnectionStatus, cause: FairgammonError | undefined): void {
    this.#status = status;
    this.endedBy = cause;
    if (cause) this.#closing.abort();
    this.#publish();
  }

  async #receive(
    frame: Exclude<ServerFrame, { type: 'refused' }>,
    askedAt: number | undefined,
  ): Promise<void> {
    const unseen =
      frame.type === 'welcome' &&
      unseenIn([...this.witness.receipt.events, ...frame.events], this.#options.seen);
    if (unseen) return this.connection.close(unseen);
    if (frame.type !== 'time') {
      const contradiction = this.#unaskedWelcome(frame) ?? (await this.witness.hear(frame));
      if (contradiction) {
        this.#raiseAlarm(contradiction, frame);
        return;
      }
      if (frame.type === 'welcome') takeOverRoll(this.witness, this.dice, this.#options.seen);
      this.#notes = frame.type === 'welcome' ? frame.notes : this.#notes.concat(frame.notes);
      if (frame.events.length > 0) [this.#paused, this.#problem] = [0, null];
    }
    this.#clockMonitor.hear(frame, askedAt);
    if (frame.type !== 'update') {
      this.#skew = frame.now - Date.now();
      this.#paused = frame.paused;
    }
    void this.archives.fetchAnnounced();
    void this.#sendOwed();
    if (this.witness.state?.stage === 'ended') {
      // An invitation that nobody accepted is not entered in the log.
      if (this.witness.state.black) this.#logCheck ??= this.#checkLog();
      this.#noteRematch(this.witness.state);
    }
    this.#keep();
  }

  /** Only a welcome may bring acts that this device did not send. */
  #unaskedWelcome({ type }: Welcome | Update): Contradiction | undefined {
    if (type !== 'welcome' || this.#status !== 'online') return undefined;
    const message = 'The server greeted a client that had not left.';
    return {
      seq: this.witness.latest.seq + 1,
      about: 'order',
      message,
      expected: 'update',
      actual: 'welcome',
    };
  }

  /** Whoever asks for a rematch asks for the same terms. */
  #noteRematch({ terms: { variant, length, cube, dice, clock } }: MatchState): void {
    const id = rematchOf({ notes: this.#notes });
    if (id && dice !== 'seeded') noteTerms(id, { variant, length, cube, dice, clock: clock?.preset });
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
  async #sendOwed(): Promise<void> {
    const { seat } = this.witness.receipt;
    if (this.#isSendingOwed || !seat || !this.#options.token) return;
    this.#isSendingOwed = true;
    for (let done: unknown; this.witness.state && this.witness.state !== done && !this.endedBy; ) {
      const { state } = this.witness;
      done = state;
      // Otherwise the match could start, and a clock run, for a friend who has accepted and gone.
      if (waitsToMeet(state) && !isConnected({ notes: this.#notes }, opponentOf(seat))) break;
      let command: Command | undefined;
      try {
        command = await this.dice.owed(state, seat);
        // A second copy of a roll that is still on its way could land in a later turn.
        if (command && !this.connection.isSending(command.type)) await this.send(command);
      } catch (error) {
        // A refusal means little if the match has moved on in the meantime, and play does not depend on a key.
        if (this.witness.state === state && !this.endedBy && command?.type !== 'give-key')
          this.#report(error);
      }
    }
    this.#isSendingOwed = false;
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
      wasCalledOff: wasCalledOff({ events: receipt.events, state }, receipt),
      publicLog: this.#publicLog,
      alarm: receipt.alarm ?? null,
      problem: this.#problem,
    };
    for (const listener of [...this.listeners]) listener();
  }
}
