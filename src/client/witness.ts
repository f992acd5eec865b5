import { stringify } from 'safe-stable-stringify';
import { commitmentTo, SEQUENCE_N, schemeOf, shareOf } from '../dice/index.js';
import { type Act, addressOf, advance, fold, judge, type MatchState } from '../match/index.js';
import type { ChainedEvent, SignedHead, Update, Welcome } from '../protocol/index.js';
import { CHAIN_START, linkViolation } from '../record/chain.js';
import { hasValidSignature, isMilestone, isPinned } from '../record/head.js';
import type { Alarm, Receipt, ReceiptGame } from '../record/receipt.js';
import type { Seat } from '../rules/index.js';

export type Contradiction = Omit<Alarm, 'events' | 'heads'>;

/** The commitment that opens a game for the holder of this sequence or secret. */
export function firstCommitment(
  state: MatchState,
  seat: Seat,
  { sequence, secret }: ReceiptGame,
): string | undefined {
  if (secret) return commitmentTo(addressOf(state), seat, 1, shareOf(secret, 1));
  return sequence && commitmentTo(addressOf(state), seat, SEQUENCE_N, sequence);
}

/** Checks all that the server says against all that it said before, and writes it into the receipt. */
export class Witness {
  readonly receipt: Receipt;
  readonly #pinnedKeys: readonly string[] | undefined;
  state: MatchState | undefined;

  constructor(receipt: Receipt, pinnedKeys?: readonly string[]) {
    this.receipt = receipt;
    this.#pinnedKeys = pinnedKeys;
    this.state = receipt.events.length > 0 ? fold(receipt.events) : undefined;
  }

  get latest(): { seq: number; hash: string } {
    const { seq = 0, hash = CHAIN_START } = this.receipt.events.at(-1) ?? {};
    return { seq, hash };
  }

  /** The receipt's page for a game, which is begun if need be. */
  game(game: number): ReceiptGame {
    let page = this.receipt.games.find((candidate) => candidate.game === game);
    if (!page) {
      page = { game };
      this.receipt.games.push(page);
    }
    return page;
  }

  /** Takes in a frame up to its first contradiction. `asked` is what this client's unanswered command asks for. */
  hear(frame: Welcome | Update, asked: Act | undefined): Contradiction | undefined {
    if (frame.type === 'welcome') this.receipt.seat ??= frame.seat;
    // Views hand this list out, so it is replaced and not added to.
    this.receipt.events = [...this.receipt.events];
    for (const event of frame.events) {
      // What was done in this seat while this client was away may be the work of another device.
      const contradiction = this.#hearEvent(event, frame.heads, frame.type === 'update' ? asked : event);
      if (contradiction) return contradiction;
    }
    for (const head of frame.heads) {
      const contradiction = this.#hearHead(head);
      if (contradiction) return contradiction;
    }
    return frame.type === 'welcome' ? this.#rollback(frame.latest) : undefined;
  }

  #rollback(theirs: Welcome['latest']): Contradiction | undefined {
    const ours = this.latest;
    if (ours.seq === theirs.seq && ours.hash === theirs.hash) return undefined;
    return {
      seq: Math.min(ours.seq, theirs.seq + 1),
      about: 'order',
      message: 'The history on the server does not continue the one that this client saw.',
      expected: `event ${ours.seq}, ${ours.hash}`,
      actual: `event ${theirs.seq}, ${theirs.hash}`,
    };
  }

  #hearEvent(
    event: ChainedEvent,
    heads: readonly SignedHead[],
    asked: Act | undefined,
  ): Contradiction | undefined {
    const { seq } = event;
    const { seat, match } = this.receipt;
    const sequence = this.receipt.games.find(({ game }) => game === this.state?.game)?.sequence;
    const violation =
      linkViolation(this.latest.hash, event) ??
      judge(this.state, event, seat && sequence ? { sequences: { [seat]: sequence } } : {});
    if (violation) return { seq, ...violation };

    const after = advance(this.state, event);
    if (after.terms.id !== match) {
      return {
        seq,
        about: 'order',
        message: 'This is another match.',
        expected: match,
        actual: after.terms.id,
      };
    }
    if (this.#isForged(event, after, asked)) {
      const message = 'The server reports something in your name that you did not send.';
      return {
        seq,
        about: 'move',
        message,
        expected: stringify(asked) ?? 'nothing',
        actual: stringify(event),
      };
    }
    if (isMilestone(event, after) && !heads.some((head) => head.seq === seq)) {
      return {
        seq,
        about: 'signature',
        message: 'The server did not sign.',
        expected: 'a signed head',
        actual: 'none',
      };
    }

    this.receipt.events.push(event);
    this.state = after;
    if (event.type === 'committed' && event.seat === seat)
      this.#dropForeignSecret(after, seat, event.commitment);
    return undefined;
  }

  #isForged(event: ChainedEvent, after: MatchState, asked: Act | undefined): boolean {
    if (!('seat' in event) || event.seat !== this.receipt.seat) return false;
    if (event.type === 'thrown' && schemeOf(after.terms.dice).throwsByShares) return false;
    const fields: Record<string, unknown> = event;
    return (
      !asked || Object.entries(asked).some(([name, value]) => stringify(value) !== stringify(fields[name]))
    );
  }

  /** If another device committed first, what this one made was never used, and vouches for nothing. */
  #dropForeignSecret(state: MatchState, seat: Seat, commitment: string): void {
    const page = this.game(state.game);
    if (firstCommitment(state, seat, page) === commitment) return;
    delete page.sequence;
    delete page.secret;
  }

  #hearHead(head: SignedHead): Contradiction | undefined {
    const { seq } = head;
    const about = 'signature';
    const ours = this.receipt.events[seq - 1];
    if (head.match !== this.receipt.match || head.hash !== ours?.hash) {
      const message = 'The server signed a history other than the one that it showed.';
      return { seq, about, message, expected: ours?.hash ?? 'no such event', actual: head.hash };
    }
    if (!hasValidSignature(head)) {
      return {
        seq,
        about,
        message: 'A signature is false.',
        expected: 'a valid signature',
        actual: head.signature,
      };
    }
    if (this.#pinnedKeys && !isPinned(head.key, this.#pinnedKeys)) {
      const message = 'The server signed with a key that is not pinned.';
      return { seq, about, message, expected: this.#pinnedKeys.join(' or '), actual: head.key };
    }

    if (!this.receipt.heads.some((held) => held.signature === head.signature)) this.receipt.heads.push(head);
    if (ours.type === 'committed') this.#noteHeld(ours);
    return undefined;
  }

  #noteHeld(committed: ChainedEvent): void {
    const state = fold(this.receipt.events.slice(0, committed.seq));
    if (isMilestone(committed, state)) this.game(state.game).heldAt ??= this.latest.seq;
  }
}
