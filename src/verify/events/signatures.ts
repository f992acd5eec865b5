import type { SignedHead } from '../../protocol/index.js';
import { CHAIN_START, linkViolation } from '../../record/chain.js';
import { hasValidSignature, isPinned, keyIdOf } from '../../record/head.js';
import type { Fault } from '../findings.js';
import { checkCount, INPUT_LIMITS } from '../input/limits.js';
import { hasEnded, type Telling, termsOf } from '../input/telling.js';
import type { SigningKey } from '../report/report.js';

function identityOf({ match, seq, hash, key, signature }: SignedHead): string {
  return [match, seq, hash, key, signature].join();
}

function firstBrokenLink({ events, file }: Telling): Fault | undefined {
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

/** The hash chains and signed heads of all tellings: what the server is known to have put its name to. */
export class Signatures {
  readonly #tellings: readonly Telling[];
  readonly #pins: readonly string[];
  readonly #valid = new Map<string, SignedHead>();
  readonly #breaks = new Map<Telling['events'], Fault | undefined>();

  constructor(tellings: readonly Telling[], pins: readonly string[]) {
    this.#tellings = tellings;
    this.#pins = pins;
    const distinct = new Map(tellings.flatMap(({ heads }) => heads.map((head) => [identityOf(head), head])));
    checkCount('The input', distinct.size, INPUT_LIMITS.signedHeads, 'signatures');
    for (const [identity, head] of distinct) if (hasValidSignature(head)) this.#valid.set(identity, head);
    for (const telling of tellings) {
      if (!this.#breaks.has(telling.events)) this.#breaks.set(telling.events, firstBrokenLink(telling));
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
    return this.#tellings.every(
      ({ kind, heads }) => kind === 'alarm' || heads.length === 0 || heads.some((head) => head.key === key),
    );
  }

  #headsOver({ events }: Telling, seq: number): SignedHead[] {
    const brokenAt = this.#breaks.get(events)?.seq ?? Number.POSITIVE_INFINITY;
    return [...this.#valid.values()].filter(
      (head) => head.seq >= seq && head.seq < brokenAt && events[head.seq - 1]?.hash === head.hash,
    );
  }

  /** Whether any valid signature covers this event of this telling. */
  covers(telling: Telling, seq: number): boolean {
    return this.#headsOver(telling, seq).length > 0;
  }

  /** The same, for an accusation: a key that only the accuser's file shows does not count. */
  bindsServerTo(telling: Telling, seq: number): boolean {
    return this.#headsOver(telling, seq).some(({ key }) => this.#isServers(key));
  }

  /** The telling's earliest bad head. `longest` stands in where its own events stop before a head. */
  headFault(telling: Telling, longest: Telling): Fault | undefined {
    for (const head of telling.heads.toSorted((a, b) => a.seq - b.seq)) {
      const fault = this.#faultOf(telling, head, longest);
      if (fault) return fault;
    }
    return undefined;
  }

  #faultOf(telling: Telling, head: SignedHead, longest: Telling): Fault | undefined {
    const { seq } = head;
    const where = { file: telling.file, seq };
    if (!this.#valid.has(identityOf(head)))
      return { ...where, code: 'false-signature', expected: 'a valid signature', actual: head.signature };
    if (this.#pins.length > 0 && !isPinned(head.key, this.#pins))
      return { ...where, code: 'foreign-key', expected: this.#pins.join(' or '), actual: keyIdOf(head.key) };

    const teller = seq <= telling.events.length ? telling : longest;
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
    const [first, ...others] = this.#tellings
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
