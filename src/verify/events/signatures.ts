import type { SignedHead } from '../../game/protocol/index.js';
import type { Check } from '../../game/record/checked-history.js';
import { hasValidSignature, isPinned, keyIdOf } from '../../game/record/head.js';
import type { Fault } from '../findings.js';
import { checkCount, INPUT_LIMITS } from '../input/limits.js';
import type { Telling } from '../input/telling.js';
import type { SigningKey } from '../report/report.js';

/** A telling, and how far it bears checking. Only its `history` says what happened. */
export type Account = Telling & Check;

function identityOf({ match, seq, hash, key, signature }: SignedHead): string {
  return [match, seq, hash, key, signature].join();
}

/** The signed heads of all accounts: what the server is known to have put its name to. */
export class Signatures {
  readonly #accounts: readonly Account[];
  readonly #pins: readonly string[];
  readonly #valid = new Map<string, SignedHead>();

  constructor(accounts: readonly Account[], pins: readonly string[]) {
    this.#accounts = accounts;
    this.#pins = pins;
    const distinct = new Map(accounts.flatMap(({ heads }) => heads.map((head) => [identityOf(head), head])));
    checkCount('The input', distinct.size, INPUT_LIMITS.signedHeads, 'signatures');
    for (const [identity, head] of distinct) if (hasValidSignature(head)) this.#valid.set(identity, head);
  }

  get keys(): SigningKey[] {
    const publicKeys = new Set([...this.#valid.values()].map(({ key }) => key));
    return [...publicKeys].map((key) => ({
      id: keyIdOf(key),
      publicKey: key,
      pinned: isPinned(key, this.#pins),
    }));
  }

  /**
   * Whether the server's key is sure to be among these. Anybody can add a key of their own to their files, or take
   * the server's out of some, so with no pins it takes every key that has signed anything.
   */
  #includesServer(keys: readonly string[]): boolean {
    if (this.#pins.length > 0) return keys.some((key) => isPinned(key, this.#pins));
    return keys.length > 0 && [...this.#valid.values()].every(({ key }) => keys.includes(key));
  }

  #headsOver({ events, linked }: Account, seq: number): SignedHead[] {
    return [...this.#valid.values()].filter(
      (head) => head.seq >= seq && head.seq <= linked && events[head.seq - 1]?.hash === head.hash,
    );
  }

  /** Whether any valid signature covers this event of this account. */
  covers(account: Account, seq: number): boolean {
    return this.#headsOver(account, seq).length > 0;
  }

  /** The same, for an accusation: a key that may be the accuser's own does not count. */
  bindsServerTo(account: Account, seq: number): boolean {
    return this.#includesServer(this.#headsOver(account, seq).map(({ key }) => key));
  }

  /** The account's earliest bad head. `longest` stands in where its own history stops before a head. */
  headFault(account: Account, longest: Account): Fault | undefined {
    for (const head of account.heads.toSorted((a, b) => a.seq - b.seq)) {
      const fault = this.#faultOf(account, head, longest);
      if (fault) return fault;
    }
    return undefined;
  }

  #faultOf(account: Account, head: SignedHead, longest: Account): Fault | undefined {
    const { seq } = head;
    const where = { file: account.file, seq };
    if (!this.#valid.has(identityOf(head)))
      return { ...where, code: 'false-signature', expected: 'a valid signature', actual: head.signature };
    if (this.#pins.length > 0 && !isPinned(head.key, this.#pins))
      return { ...where, code: 'foreign-key', expected: this.#pins.join(' or '), actual: keyIdOf(head.key) };

    const teller = account.history?.events[seq - 1] ? account : longest;
    const { history } = teller;
    const hash = history?.events[seq - 1]?.hash ?? (history?.hasEnded ? 'no such event' : head.hash);
    const match = history?.state.terms.id ?? head.match;
    if (hash === head.hash && match === head.match) return undefined;
    const signed =
      match === head.match && this.#includesServer([head.key]) && this.bindsServerTo(teller, seq);
    return {
      ...where,
      code: 'wrong-head',
      expected: `${match} ${hash}`,
      actual: `${head.match} ${head.hash}`,
      signed,
    };
  }

  /** The server signs a milestone once, for everybody, so all who hold that head hold it under the same key. */
  keyFault(seq: number): Fault | undefined {
    const [first, ...others] = this.#accounts
      .map(({ file, heads }) => ({
        file,
        keys: heads.filter((head) => head.seq === seq).map(({ key }) => key),
      }))
      .filter(({ keys }) => keys.length > 0);
    const stranger = others.find(({ keys }) => !keys.some((key) => first?.keys.includes(key)));
    if (!first || !stranger) return undefined;
    const [expected = '', actual = ''] = [first, stranger].map(({ keys }) => keys.map(keyIdOf).join(' or '));
    return { code: 'foreign-key', file: stranger.file, otherFile: first.file, seq, expected, actual };
  }
}
