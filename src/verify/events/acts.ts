import type { CheckedHistory } from '../../game/record/checked-history.js';
import { defiesInvitation, OwnActs } from '../../game/record/own-acts.js';
import type { Receipt } from '../../game/record/receipt.js';
import type { MadeAct } from '../../game/record/signing.js';
import { SEATS, type Seat } from '../../game/rules/index.js';
import type { GameFindings } from '../findings.js';
import { type Message, message } from '../report/messages.js';

/** The players' acts, and what the receipts say of them. */
export class Acts {
  readonly #acts: readonly MadeAct[];
  readonly #isAnySigned: boolean;
  readonly #receipts: readonly Receipt[];
  readonly #ownActs: ReadonlyMap<Receipt, OwnActs>;

  constructor(history: CheckedHistory, receipts: readonly Receipt[]) {
    this.#acts = history.acts();
    this.#isAnySigned = this.#acts.some(({ key }) => key !== null);
    this.#receipts = receipts;
    this.#ownActs = new Map(receipts.map((receipt) => [receipt, new OwnActs(receipt)]));
  }

  /** Of the events after `from`, up to and with `to`. */
  claimsOver(from: number, to: number): GameFindings['checked'] {
    const acts = this.#isAnySigned ? this.#acts.filter(({ seq }) => seq > from && seq <= to) : [];
    const claims = SEATS.flatMap((seat) => {
      const own = acts.filter(({ act }) => act.seat === seat);
      return own.length > 0 ? [[`${seat}-acts`, own.every(({ key }) => key !== null)]] : [];
    });
    return Object.fromEntries(claims);
  }

  /** The acts of a seat that none of its receipts accounts for. With no receipt, nobody disputes any. */
  unaccounted(seat: Seat): MadeAct[] {
    const receipts = this.#receipts.filter((receipt) => receipt.seat === seat);
    // A receipt with no list of commands says nothing of what came after its end.
    const reach = Math.max(
      0,
      ...receipts.map(({ commands, events }) => (commands ? Number.POSITIVE_INFINITY : events.length)),
    );
    return this.#acts.filter(
      (made) => made.act.seat === seat && made.seq <= reach && !this.#isAccountedFor(made),
    );
  }

  get missing(): Message<'missing'>[] {
    const unaccounted = SEATS.flatMap((seat) => {
      const acts = this.unaccounted(seat);
      return acts[0] ? message('missing', 'own-acts', { seat, seq: acts[0].seq, count: acts.length }) : [];
    });
    const strangers = this.#acts
      .filter(
        (made) =>
          this.#receipts.some((receipt) => defiesInvitation(receipt, made)) && !this.#isAccountedFor(made),
      )
      .map(({ act: { seat } }) => message('missing', 'invited-key', { seat }));
    return [...unaccounted, ...strangers];
  }

  /** One of each kind for a seat, however often it changed its key. */
  get warnings(): Message<'warning'>[] {
    if (this.#acts.length > 0 && !this.#isAnySigned) return [message('warning', 'nobody-signed')];
    return SEATS.flatMap((seat) => {
      const acts = this.#acts.filter(({ act }) => act.seat === seat);
      const unsigned = acts.find(({ key }) => key === null);
      const change = acts.find(({ changesKey }) => changesKey);
      return [
        ...(unsigned ? [message('warning', 'not-signing', { seat, seq: unsigned.seq })] : []),
        ...(change ? [message('warning', 'key-changed', { seat, seq: change.seq })] : []),
      ];
    });
  }

  /** To share the key with the device that sent an act says nothing against that device's word that it was void. */
  #isAccountedFor(made: MadeAct): boolean {
    const origins = [...this.#ownActs].flatMap(([{ seat }, own]) =>
      seat === made.act.seat ? own.originOf(made) : [],
    );
    return origins.includes('sent') || (origins.includes('same-key') && !origins.includes('refused'));
  }
}
