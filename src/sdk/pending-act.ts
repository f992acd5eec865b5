import { stringify } from 'safe-stable-stringify';
import { diceWait, isOverPauseLimit, type MatchState, refusalOf, type SeatAct } from '../game/match/index.js';
import { type ActSignature, type Command, LIMITS, type WireError } from '../game/protocol/index.js';
import type { SigningKey } from '../game/record/ed25519.js';
import type { SentCommand } from '../game/record/receipt.js';
import { actMessage, isStale } from '../game/record/signing.js';
import { FairgammonError } from './error.js';
import { type CommandFrame, newCommandId, type PendingCommand } from './pending-command.js';
import type { SeatDice } from './seat-dice.js';
import type { Contradiction, Witness } from './witness.js';

/** What an act needs of its client. */
export interface ActContext {
  readonly witness: Witness;
  readonly dice: SeatDice;
  readonly key: SigningKey;
  /** Saves the receipt. It reports a failure and does not reject: a full disk must not lose the match on time. */
  record(): Promise<void>;
  raiseAlarm(contradiction: Contradiction): void;
}

/** A choice, as it was signed. */
interface Signed {
  readonly state: MatchState;
  readonly fields: ActSignature;
}

interface Sending {
  readonly entry: SentCommand;
  readonly frame: CommandFrame;
  readonly socket: number;
  denied?: SentCommand['denied'];
}

const OVERTAKEN = { code: 'not-now', message: 'The match has moved on.', retryable: false };

/** Signs an act, notes it in the receipt, and holds the server to its answer. */
export class PendingAct implements PendingCommand {
  readonly type: Command['type'];
  readonly #context: ActContext;
  readonly #command: Command;
  readonly #act: SeatAct;
  #signed: Signed | undefined;
  #sending: Sending | undefined;

  constructor(context: ActContext, command: Command, act: SeatAct) {
    this.type = command.type;
    this.#context = context;
    this.#command = command;
    this.#act = act;
  }

  async frame(socket: number): Promise<CommandFrame | undefined> {
    const [{ witness }, sending] = [this.#context, this.#sending];
    if (this.#isDone()) return undefined;
    if (sending && this.#isReplaced(sending.entry)) {
      if (this.type !== 'resign-match') throw new FairgammonError(OVERTAKEN);
      this.#signed = undefined;
    } else if (sending?.socket === socket) {
      return sending.frame;
    }
    const objection = witness.state && this.#context.dice.objection(witness.state, this.#command);
    if (objection) throw objection;
    this.#signed ??= await this.#sign();
    return this.#note(this.#signed, socket);
  }

  onAcknowledged(): void {
    const { witness, raiseAlarm } = this.#context;
    const { state, latest } = witness;
    const wasReady = this.type === 'ready' && state && !diceWait(state)?.from.includes(this.#act.seat);
    if (this.#isDone() || wasReady) return;
    const message = 'The server acknowledged an act that is not in its history.';
    raiseAlarm({
      seq: latest.seq + 1,
      about: 'move',
      message,
      expected: stringify(this.#act),
      actual: 'nothing',
    });
  }

  onDelayed(): void {
    this.#deny('for-now');
  }

  onRefused(error: WireError): WireError | undefined {
    const [signed, sending] = [this.#signed, this.#sending];
    if (!signed || !sending) return error;
    if (this.#isDone()) return undefined;
    this.#deny('for-good');
    // After an error of its own, even the server may not know what it stored. The next command settles that.
    if (error.code !== 'internal') this.#amend({ ...sending.entry, refused: true });
    if (error.code !== 'stale-act') return error;
    this.#signed = this.#sending = undefined;
    return this.#stillStands(signed.state) ? undefined : OVERTAKEN;
  }

  #isDone(): boolean {
    const next = this.#sending && this.#context.witness.authorship.actAfter(this.#sending.entry.after);
    return next !== undefined && stringify(next.act) === stringify(this.#act);
  }

  /** By an act of another device, or by a command of another tab. */
  #isReplaced({ id, after }: SentCommand): boolean {
    const { authorship } = this.#context.witness;
    return authorship.actAfter(after) !== undefined || authorship.isRefused(id, after);
  }

  /** Whether a choice that crossed the start of a turn is the same choice in that turn. */
  #stillStands(then: MatchState): boolean {
    const { state: now = then, authorship } = this.#context.witness;
    if (now.seq === then.seq) return false;
    const isSameStake = now.game === then.game && now.table.cube?.value === then.table.cube?.value;
    return this.type === 'resign-match' || (isSameStake && !authorship.actAfter(then.seq));
  }

  /** The server sends its news before its answer, so the client sees the very match that the server judged by. */
  #isLawful(after: number): boolean {
    const { state, authorship } = this.#context.witness;
    if (!state || !authorship.signing || isStale(authorship.signing, this.#act.seat, after)) return false;
    const act = this.#act;
    if (act.type === 'offset-picked' && authorship.offsetPicks >= LIMITS.offsetPicksInGame) return false;
    if (act.type === 'pause-wanted' && isOverPauseLimit(state, act, authorship.pauseWishes)) return false;
    return !refusalOf(state, act);
  }

  #deny(denied: SentCommand['denied']): void {
    const sending = this.#sending;
    if (!sending || sending.denied === denied || !this.#isLawful(sending.entry.after)) return;
    sending.denied = denied;
    this.#amend({ ...sending.entry, denied });
  }

  #amend(entry: SentCommand): void {
    this.#context.witness.receipt.commands?.push(entry);
    void this.#context.record();
  }

  async #sign(): Promise<Signed> {
    const { witness, key } = this.#context;
    const { receipt, latest, state } = witness;
    if (!state) throw new FairgammonError(OVERTAKEN);
    const signature = await key.sign(actMessage(receipt.match, this.#act, latest));
    return { state, fields: { key: key.publicKey, seen: latest.seq, signature } };
  }

  /**
   * A server that held two commands for one choice could pick between them, knowing all that the later gave away.
   * So each command voids those before it. One that goes again on a new socket counts as new, in case another tab
   * has voided it meanwhile.
   */
  async #note({ state, fields }: Signed, socket: number): Promise<CommandFrame> {
    const { witness, record } = this.#context;
    const entry = { id: newCommandId(), act: this.#act, after: state.seq };
    const voided = witness.authorship.openCommands().map((open) => ({ ...open, refused: true as const }));
    witness.receipt.commands?.push(...voided, entry);
    const frame = { id: entry.id, ...this.#command, ...fields };
    this.#sending = { entry, frame, socket };
    await record();
    return frame;
  }
}
