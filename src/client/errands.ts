import { bytesToHex, randomBytes } from '@noble/hashes/utils.js';
import { stringify } from 'safe-stable-stringify';
import { actOf, type MatchState, type SeatAct, seatActOf } from '../match/index.js';
import { type Command, isMatchCommand, matchCommandSchema, type WireError } from '../protocol/index.js';
import type { SigningKey } from '../record/ed25519.js';
import type { SentCommand } from '../record/receipt.js';
import { actMessage } from '../record/signing.js';
import { FairgammonError } from './error.js';
import type { Witness } from './witness.js';

export type CommandFrame = Command & { readonly id: string };

/** One command, from its first sending to its last answer. */
export interface Errand {
  readonly type: Command['type'];
  /** What to send now, or undefined if the command turns out to be done. Asked before each sending. */
  frame(): Promise<CommandFrame | undefined>;
  /** After a refusal that no retry would mend: what the caller is told, or undefined to send again. */
  onRefused(error: WireError): WireError | undefined;
}

/** What an act needs of its client. */
export interface Hand {
  readonly witness: Witness;
  readonly key: SigningKey;
  /** Saves the receipt. It reports a failure and does not reject: a full disk must not lose the match on time. */
  record(): Promise<void>;
}

const OVERTAKEN = { code: 'not-now', message: 'The match has moved on.', retryable: false };

function newId(): string {
  return bytesToHex(randomBytes(8));
}

/** For what makes no act, and for whatever only the server can refuse in good words. */
function plainErrand(command: Command): Errand {
  const frame = { id: newId(), ...command };
  return { type: command.type, frame: async () => frame, onRefused: (error) => error };
}

/** Notes an act in the receipt and signs it, once: a retry repeats the same bytes. */
class ActErrand implements Errand {
  readonly type: Command['type'];
  readonly #hand: Hand;
  readonly #command: Command;
  readonly #act: SeatAct;
  #sent:
    | { readonly entry: SentCommand; readonly state: MatchState; readonly frame: CommandFrame }
    | undefined;

  constructor(hand: Hand, command: Command, act: SeatAct) {
    this.type = command.type;
    this.#hand = hand;
    this.#command = command;
    this.#act = act;
  }

  async frame(): Promise<CommandFrame | undefined> {
    const sent = this.#sent;
    const next = sent && this.#hand.witness.authorship.actAfter(sent.entry.after);
    if (sent && !next) return sent.frame;
    if (next && stringify(next.act) === stringify(this.#act)) return undefined;
    // Another device has acted in the meantime.
    if (next && this.type !== 'resign-match') throw new FairgammonError(OVERTAKEN);
    return this.#issue();
  }

  onRefused(error: WireError): WireError | undefined {
    const { witness, record } = this.#hand;
    const sent = this.#sent;
    // After an error of its own, even the server may not know what it stored.
    if (!sent || error.code === 'internal') return error;
    witness.receipt.commands?.push({ ...sent.entry, refused: true });
    void record();
    if (error.code !== 'stale-act') return error;
    this.#sent = undefined;
    return this.#stillStands(sent.state) ? undefined : OVERTAKEN;
  }

  /** Whether a choice that crossed the start of a turn is the same choice in that turn. */
  #stillStands(then: MatchState): boolean {
    const { state: now = then, authorship } = this.#hand.witness;
    if (now.seq === then.seq) return false;
    const isSameStake = now.game === then.game && now.table.cube?.value === then.table.cube?.value;
    return this.type === 'resign-match' || (isSameStake && !authorship.actAfter(then.seq));
  }

  async #issue(): Promise<CommandFrame> {
    const { witness, key, record } = this.#hand;
    const { receipt, latest, state, authorship } = witness;
    if (!state) throw new FairgammonError(OVERTAKEN);
    const entry = { id: newId(), act: this.#act, after: latest.seq };
    const signs = authorship.signing?.isTaken;
    receipt.commands?.push(entry);
    if (signs && !receipt.keys?.includes(key.publicKey))
      receipt.keys = [...(receipt.keys ?? []), key.publicKey];
    const [signature] = await Promise.all([
      signs && key.sign(actMessage(receipt.match, this.#act, latest)),
      record(),
    ]);
    const frame = {
      id: entry.id,
      ...this.#command,
      ...(signature && { key: key.publicKey, seen: latest.seq, signature }),
    };
    this.#sent = { entry, state, frame };
    return frame;
  }
}

export function errandFor(command: Command, hand: Hand | undefined): Errand {
  const { state, receipt } = hand?.witness ?? {};
  const parsed = isMatchCommand(command) ? matchCommandSchema.safeParse(command).data : undefined;
  const act =
    parsed && state && receipt?.seat && seatActOf(actOf(state, receipt.seat, parsed), state.dice.scheme);
  return hand && act ? new ActErrand(hand, parsed, act) : plainErrand(command);
}
