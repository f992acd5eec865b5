import type { SignedHead } from '../../game/protocol/index.js';
import type { Check } from '../../game/record/checked-history.js';
import { hasValidSignature, isPinned, keyIdOf } from '../../game/record/head.js';
import type { Fault } from '../findings.js';
import type { EventFile } from '../input/event-file.js';
import { ALL_FILES, checkCount, INPUT_LIMITS } from '../input/limits.js';
import { phrase } from '../report/messages.js';
import type { SigningKey } from '../report/report.js';

/** An event file, and how far it bears checking. Only its `history` says what happened. */
export type CheckedFile = EventFile & Check;

function identityOf({ match, seq, hash, key, signature }: SignedHead): string {
  return [match, seq, hash, key, signature].join();
}

/** The signed heads of all files: what the server is known to have put its name to. */
export class Signatures {
  readonly #checkedFiles: readonly CheckedFile[];
  readonly #pins: readonly string[];
  readonly #valid = new Map<string, SignedHead>();

  constructor(checkedFiles: readonly CheckedFile[], pins: readonly string[]) {
    this.#checkedFiles = checkedFiles;
    this.#pins = pins;
    const distinct = new Map(
      checkedFiles.flatMap(({ heads }) => heads.map((head) => [identityOf(head), head])),
    );
    checkCount(ALL_FILES, distinct.size, INPUT_LIMITS.signedHeads, 'max-signatures');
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

  #headsOver({ events, linked }: CheckedFile, seq: number): SignedHead[] {
    return [...this.#valid.values()].filter(
      (head) => head.seq >= seq && head.seq <= linked && events[head.seq - 1]?.hash === head.hash,
    );
  }

  /** Whether any valid signature covers this event of this file. */
  covers(copy: CheckedFile, seq: number): boolean {
    return this.#headsOver(copy, seq).length > 0;
  }

  /** The same, for an accusation: a key that may be the accuser's own does not count. */
  bindsServerTo(copy: CheckedFile, seq: number): boolean {
    return this.#includesServer(this.#headsOver(copy, seq).map(({ key }) => key));
  }

  /** The file's earliest bad head. `longest` stands in where its own history stops before a head. */
  headFault(copy: CheckedFile, longest: CheckedFile): Fault | undefined {
    for (const head of copy.heads.toSorted((a, b) => a.seq - b.seq)) {
      const fault = this.#faultOf(copy, head, longest);
      if (fault) return fault;
    }
    return undefined;
  }

  #faultOf(copy: CheckedFile, head: SignedHead, longest: CheckedFile): Fault | undefined {
    const { seq } = head;
    const where = { file: copy.file, seq };
    if (!this.#valid.has(identityOf(head)))
      return {
        ...where,
        code: 'false-signature',
        expected: phrase('valid-signature'),
        actual: head.signature,
      };
    if (this.#pins.length > 0 && !isPinned(head.key, this.#pins))
      return { ...where, code: 'foreign-key', expected: this.#pins.join(', '), actual: keyIdOf(head.key) };

    const source = copy.history?.events[seq - 1] ? copy : longest;
    const { history } = source;
    const hash = history?.events[seq - 1]?.hash ?? (history?.hasEnded ? undefined : head.hash);
    const match = history?.state.terms.id ?? head.match;
    if (hash === head.hash && match === head.match) return undefined;
    const signed =
      match === head.match && this.#includesServer([head.key]) && this.bindsServerTo(source, seq);
    return {
      ...where,
      code: 'wrong-head',
      expected: hash ? `${match} ${hash}` : phrase('end-of-match'),
      actual: `${head.match} ${head.hash}`,
      signed,
    };
  }

  /** The server signs a milestone once, for everybody, so all who hold that head hold it under the same key. */
  keyFault(seq: number): Fault | undefined {
    const [first, ...others] = this.#checkedFiles
      .map(({ file, heads }) => ({
        file,
        keys: heads.filter((head) => head.seq === seq).map(({ key }) => key),
      }))
      .filter(({ keys }) => keys.length > 0);
    const stranger = others.find(({ keys }) => !keys.some((key) => first?.keys.includes(key)));
    if (!first || !stranger) return undefined;
    const [expected = '', actual = ''] = [first, stranger].map(({ keys }) => keys.map(keyIdOf).join(', '));
    return { code: 'foreign-key', file: stranger.file, otherFile: first.file, seq, expected, actual };
  }
}
