import { type OwnDice, schemeOf } from '../game/dice/index.js';
import { addressOf, advance, fold, judge, type MatchState } from '../game/match/index.js';
import type { ChainedEvent, EventOf, SignedHead, Update, Welcome } from '../game/protocol/index.js';
import { breachOf } from '../game/record/agreed-terms.js';
import { CHAIN_START, linkViolation } from '../game/record/chain.js';
import { hasValidSignature, isMilestone, isPinned } from '../game/record/head.js';
import type { Alarm, Receipt, ReceiptGame } from '../game/record/receipt.js';
import { type Forgery, firstForgery, fromNowOn, SIGNATURE_FAULTS } from '../game/record/signing.js';
import type { Seat } from '../game/rules/index.js';
import { Authorship } from './authorship.js';
import { identityOfCommand, mergeReceipts } from './merge-receipts.js';
import type { DiceMaker } from './seat-dice.js';

export type Contradiction = Omit<Alarm, 'events' | 'heads'>;

export interface WitnessOptions {
  /** Whether the client has a seat's token. */
  readonly isPlayer: boolean;
  readonly makeDice?: DiceMaker | undefined;
  readonly pinnedKeys?: readonly string[] | undefined;
}

function outOfOrder(seq: number, message: string, expected: string, actual: string): Contradiction {
  return { seq, about: 'order', message, expected, actual };
}

function badSignature(seq: number, message: string, expected: string, actual: string): Contradiction {
  return { seq, about: 'signature', message, expected, actual };
}

/** Checks all that the server says against all that it said before, and writes it into the receipt. */
export class Witness {
  readonly receipt: Receipt;
  readonly authorship: Authorship;
  readonly #options: WitnessOptions;
  #hasBeenWelcomed = false;
  state: MatchState | undefined;

  constructor(receipt: Receipt, options: WitnessOptions) {
    this.receipt = receipt;
    this.authorship = new Authorship(receipt);
    this.#options = options;
    this.state = receipt.events.length > 0 ? fold(receipt.events) : undefined;
  }

  get latest(): { seq: number; hash: string } {
    const { seq = 0, hash = CHAIN_START } = this.receipt.events.at(-1) ?? {};
    return { seq, hash };
  }

  /** The receipt's entry for a game, which is begun if need be. */
  game(game: number): ReceiptGame {
    let entry = this.receipt.games.find((candidate) => candidate.game === game);
    if (!entry) {
      entry = { game };
      this.receipt.games.push(entry);
    }
    return entry;
  }

  /** Takes over what other tabs have saved. The receipt's lists only grow. */
  absorb(stored: Receipt): void {
    const { receipt } = this;
    const { games, events, heads, commands = [], alarm, ...rest } = mergeReceipts(stored, receipt);
    if (alarm) {
      // Merged this way round, an alarm at two histories holds the one that this tab lacks.
      receipt.alarm = mergeReceipts(receipt, stored).alarm;
      return;
    }
    for (const { sequence, secret, salt, ...entry } of games)
      this.#keepDice(Object.assign(this.game(entry.game), entry), { sequence, secret, salt });
    const known = new Set(receipt.commands?.map(identityOfCommand));
    receipt.commands?.push(...commands.filter((command) => !known.has(identityOfCommand(command))));
    for (const head of heads) this.#keepHead(head);
    const unseen = events.slice(receipt.events.length);
    Object.assign(receipt, rest, { events: receipt.events.concat(unseen) });
    for (const event of unseen) {
      this.authorship.follow(event);
      this.state = advance(this.state, event);
    }
  }

  /** Takes in a frame up to its first contradiction. Call it again only when it has resolved. */
  async hear(frame: Welcome | Update): Promise<Contradiction | undefined> {
    const { signing } = this.authorship;
    // Only the first welcome can bring acts from the time when a seat did not have to sign.
    const standard = signing && this.#hasBeenWelcomed ? fromNowOn(signing) : signing;
    const forgery = await firstForgery(standard, frame.events);
    const wrongSeat = frame.type === 'welcome' ? this.#hearSeat(frame.seat) : undefined;
    if (wrongSeat) return wrongSeat;
    // Views hand this list out, so it is replaced and not added to.
    this.receipt.events = [...this.receipt.events];
    const held: number[] = [];
    for (const event of frame.events) {
      const contradiction = this.#hearEvent(event, frame, forgery);
      if (contradiction) return contradiction;
      if (this.state && event.type === 'committed' && isMilestone(event, this.state))
        held.push(this.state.game);
    }
    for (const head of frame.heads) {
      const contradiction = this.#hearHead(head);
      if (contradiction) return contradiction;
    }
    for (const game of held) this.game(game).heldAt ??= this.latest.seq;
    if (frame.type === 'update') return undefined;
    this.#hasBeenWelcomed = true;
    return this.#rollback(frame.latest) ?? this.#unsignedMatch(frame);
  }

  /** A server that could unseat a player could then play for them unnoticed. */
  #hearSeat(given: Seat | null): Contradiction | undefined {
    if (!this.#options.isPlayer) return undefined;
    const { seat } = this.receipt;
    if (given === null || given !== (seat ?? given))
      return outOfOrder(
        this.latest.seq,
        'The server gives this token another seat.',
        seat ?? 'a seat',
        given ?? 'none',
      );
    this.receipt.seat = given;
    return undefined;
  }

  #rollback(theirs: Welcome['latest']): Contradiction | undefined {
    const ours = this.latest;
    if (ours.seq === theirs.seq && ours.hash === theirs.hash) return undefined;
    return outOfOrder(
      Math.min(ours.seq, theirs.seq + 1),
      'The history on the server does not continue the one that this client saw.',
      `event ${ours.seq}, ${ours.hash}`,
      `event ${theirs.seq}, ${theirs.hash}`,
    );
  }

  /** A stored match may take no signatures. But it has been through an upgrade, and so through downtime. */
  #unsignedMatch({ events: [first], paused }: Welcome): Contradiction | undefined {
    const { receipt, authorship, state } = this;
    if (!receipt.seat || first?.type !== 'match-created' || first.takesSignatures) return undefined;
    const hasPast = state?.stage === 'ended' || authorship.actAfter(0) !== undefined;
    if (hasPast || paused > 0 || receipt.events.some((event) => event.paused)) return undefined;
    return badSignature(1, "The match takes no players' signatures.", 'takesSignatures', 'none');
  }

  #hearEvent(
    event: ChainedEvent,
    frame: Welcome | Update,
    forgery: Forgery | undefined,
  ): Contradiction | undefined {
    const { seq } = event;
    const { seat, match, agreed = {} } = this.receipt;
    const sequence = this.receipt.games.find(({ game }) => game === this.state?.game)?.sequence;
    const violation =
      linkViolation(this.latest.hash, event) ??
      judge(this.state, event, seat && sequence ? { sequences: { [seat]: sequence } } : {}) ??
      (event.type === 'match-created' ? breachOf(agreed, event) : undefined);
    if (violation) return { seq, ...violation };

    const after = advance(this.state, event);
    const { id, dice } = after.terms;
    if (id !== match) return outOfOrder(seq, 'This is another match.', match, id);
    if (!schemeOf(dice).isOnline)
      return outOfOrder(seq, 'No server offers these dice.', 'dice of the players', dice);
    const disowned = this.authorship.contradictionIn(
      event,
      this.#options.isPlayer && frame.type === 'update',
    );
    if (disowned) return disowned;
    if (forgery?.seq === seq)
      return badSignature(
        seq,
        SIGNATURE_FAULTS[forgery.fault],
        "the player's signature",
        event.signature ?? 'none',
      );
    if (isMilestone(event, after) && !frame.heads.some((head) => head.seq === seq))
      return badSignature(seq, 'The server did not sign.', 'a signed head', 'none');

    this.receipt.events.push(event);
    this.authorship.follow(event);
    this.state = after;
    if (event.type === 'committed' && event.seat === seat) this.#settleDice(after, event);
    return undefined;
  }

  /**
   * If another device committed first, what this one made was never used, and vouches for nothing.
   * But with a salt, a device that has the same key can make the same dice.
   */
  #settleDice(state: MatchState, { seat, commitment, salt }: EventOf<'committed'>): void {
    const entry = this.game(state.game);
    const isCommitted = (dice: OwnDice): boolean =>
      schemeOf(state.dice.scheme).player?.commitment(addressOf(state), seat, dice) === commitment;
    if (isCommitted(entry)) return;
    const derived = salt && this.#options.makeDice?.(state, seat);
    this.#keepDice(entry, derived && isCommitted(derived) ? derived : {});
  }

  #keepDice(entry: ReceiptGame, { sequence, secret, salt }: OwnDice): void {
    delete entry.sequence;
    delete entry.secret;
    delete entry.salt;
    Object.assign(entry, sequence && { sequence }, secret && { secret }, salt && { salt });
  }

  #hearHead(head: SignedHead): Contradiction | undefined {
    const { seq, key, signature } = head;
    const { pinnedKeys } = this.#options;
    const ours = this.receipt.events[seq - 1]?.hash;
    if (head.match !== this.receipt.match || head.hash !== ours)
      return badSignature(
        seq,
        'The server signed a history other than the one that it showed.',
        ours ?? 'no such event',
        head.hash,
      );
    if (!hasValidSignature(head))
      return badSignature(seq, 'A signature is false.', 'a valid signature', signature);
    if (pinnedKeys && !isPinned(key, pinnedKeys))
      return badSignature(
        seq,
        'The server signed with a key that is not pinned.',
        pinnedKeys.join(' or '),
        key,
      );

    this.#keepHead(head);
    return undefined;
  }

  #keepHead(head: SignedHead): void {
    const { heads } = this.receipt;
    if (!heads.some(({ signature }) => signature === head.signature)) heads.push(head);
  }
}
