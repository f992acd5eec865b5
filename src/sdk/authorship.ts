import { stringify } from 'safe-stable-stringify';
import type { ChainedEvent } from '../game/protocol/index.js';
import { defiesInvitation, isOwn, OwnActs } from '../game/record/own-acts.js';
import type { Receipt, SentCommand } from '../game/record/receipt.js';
import { isStale, type MadeAct, madeActOf, type Signing, signingAfter } from '../game/record/signing.js';
import type { KeyChange } from './view.js';
import type { Contradiction } from './witness.js';

/** Follows who made each act: with which key, and whether this device did. */
export class Authorship {
  readonly #receipt: Receipt;
  readonly #own: OwnActs;
  readonly #ofSeat: MadeAct[] = [];
  signing: Signing | undefined;
  foreignActs: readonly number[] = [];
  keyChanges: readonly KeyChange[] = [];
  /** This seat's, in the current game. */
  offsetPicks = 0;
  /** This seat's, in the match. */
  pauseWishes = 0;

  constructor(receipt: Receipt) {
    this.#receipt = receipt;
    this.#own = new OwnActs(receipt);
    for (const event of receipt.events) this.follow(event);
  }

  /** This seat's first act after an event. */
  actAfter(seq: number): MadeAct | undefined {
    return this.#ofSeat[this.#ofSeat.findLastIndex((made) => made.seq <= seq) + 1];
  }

  isRefused(id: string, after: number): boolean {
    return this.#own.sentAfter(after).some((command) => command.id === id && command.refused);
  }

  /** The commands that have had no answer, and whose signatures the server could still use. */
  openCommands(): SentCommand[] {
    const { signing } = this;
    const { seat, events } = this.#receipt;
    const open: SentCommand[] = [];
    for (let after = events.length; signing && seat && !isStale(signing, seat, after); after--)
      open.push(...this.#own.sentAfter(after).filter(({ refused }) => !refused));
    return open;
  }

  /** While this client holds the seat, no other can act in it. While it was away, another device may have. */
  contradictionIn(event: ChainedEvent, wasSeated: boolean): Contradiction | undefined {
    const made = madeActOf(this.signing, event);
    if (made?.act.seat !== this.#receipt.seat) return undefined;
    const origin = this.#own.originOf(made);
    if (origin === 'sent' || (origin !== 'refused' && !wasSeated)) return undefined;
    const message =
      origin === 'refused'
        ? 'The server reports something in your name that it had refused, or that a later command had replaced.'
        : 'The server reports something in your name that you did not send.';
    const sent = this.#receipt.commands?.at(-1);
    const awaited = sent && !sent.refused && sent.after >= made.previous ? stringify(sent.act) : 'nothing';
    return { seq: event.seq, about: 'move', message, expected: awaited, actual: stringify(event) };
  }

  follow(event: ChainedEvent): void {
    const made = madeActOf(this.signing, event);
    this.signing = signingAfter(this.signing, event, event.hash);
    if (event.type === 'game-opened') this.offsetPicks = 0;
    if (!made) return;
    const { seq, act } = made;
    if (made.changesKey || defiesInvitation(this.#receipt, made))
      this.keyChanges = [...this.keyChanges, { seq, seat: act.seat }];
    if (act.seat !== this.#receipt.seat) return;
    this.#ofSeat.push(made);
    if (act.type === 'offset-picked') this.offsetPicks++;
    if (act.type === 'pause-wanted') this.pauseWishes++;
    if (!isOwn(this.#own.originOf(made))) this.foreignActs = [...this.foreignActs, seq];
  }
}
