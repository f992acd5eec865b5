import type { SignedHead } from '../../protocol/index.js';
import { CHAIN_START, linkViolation } from '../../record/chain.js';
import { hasValidSignature, isPinned, keyIdOf } from '../../record/head.js';
import type { Fault } from '../findings.js';
import { checkCount, INPUT_LIMITS } from '../input/limits.js';
import { type Account, hasEnded, termsOf } from '../input/telling.js';
import type { SigningKey } from '../report/report.js';

function identityOf({ match, seq, hash, key, signature }: SignedHead): string {
  return [match, seq, hash, key, signature].join();
}

function firstBrokenLink({ events, file }: Account): Fault | undefined {
  for (const [index, event] of events.entries()) {
    const violation = linkViolation(events[index - 1]?.hash ?? CHAIN_START, event);
    if (!violation) continue;
    const seq = index + 1;
    const { expected, actual } =
      event.seq === seq ? violation : { expected: `event ${seq}`, actual: `event ${event.seq}` };
    return { code: 'broken-chain', file, seq, expected, actual };
  }
  return undefined;
}

/** The hash chains and signed heads of all accounts: what the server is known to have put its name to. */
export class Signatures {
  readonly #accounts: readonly Account[];
  readonly #pins: readonly string[];
  readonly #valid = new Map<string, SignedHead>();
  readonly #breaks = new Map<Account['events'], Fault | undefined>();

  constructor(accounts: readonly Account[], pins: readonly string[]) {
    this.#accounts = accounts;
    this.#pins = pins;
    const distinct = new Map(accounts.flatMap(({ heads }) => heads.map((head) => [identityOf(head), head])));
    checkCount('The input', distinct.size, INPUT_LIMITS.signedHeads, 'signatures');
    for (const [identity, head] of distinct) if (hasValidSignature(head)) this.#valid.set(identity, head);
    for (const account of accounts) {
      if (!this.#breaks.has(account.events)) this.#breaks.set(account.events, firstBrokenLink(account));
    }
  }

  get keys(): SigningKey[] {
    const publicKeys = new Set([...this.#valid.values()].map(({ key }) => key));
    return [...publicKeys].map((key) => ({
      id: keyIdOf(key),
      publicKey: key,
      pinned: isPinned(key, this.#pins),
    }));
  }

  get brokenChains(): (Fault | undefined)[] {
    return [...this.#breaks.values()];
  }

  /** With no pins, a key counts as the server's when every file that is signed at all shows it. */
  #isServers(key: string): boolean {
    if (this.#pins.length > 0) return isPinned(key, this.#pins);
    return this.#accounts.every(
      ({ kind, heads }) => kind === 'alarm' || heads.length === 0 || heads.some((head) => head.key === key),
    );
  }

  #headsOver({ events }: Account, seq: number): SignedHead[] {
    const brokenAt = this.#breaks.get(events)?.seq ?? Number.POSITIVE_INFINITY;
    return [...this.#valid.values()].filter(
      (head) => head.seq >= seq && head.seq < brokenAt && events[head.seq - 1]?.hash === head.hash,
    );
  }

  /** Whether any valid signature covers this event of this account. */
  covers(account: Account, seq: number): boolean {
    return this.#headsOver(account, seq).length > 0;
  }

  /** The same, for an accusation: a key that only the accuser's file shows does not count. */
  bindsServerTo(account: Account, seq: number): boolean {
    return this.#headsOver(account, seq).some(({ key }) => this.#isServers(key));
  }

  /** The account's earliest bad head. `longest` stands in where its own events stop before a head. */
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

    const teller = seq <= account.events.length ? account : longest;
    const hash = teller.events[seq - 1]?.hash ?? (hasEnded(teller) ? 'no such event' : head.hash);
    const match = termsOf(teller)?.id ?? head.match;
    if (hash === head.hash && match === head.match) return undefined;
    const signed = match === head.match && this.#isServers(head.key) && this.bindsServerTo(teller, seq);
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
