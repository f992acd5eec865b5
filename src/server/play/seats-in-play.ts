import { sha256Hex } from '../../game/dice/index.js';
import type { AccountsContext } from '../accounts/index.js';

const FRESH_MS = 1000;

/** Gives the hashes of further tokens whose holders would lose something by being kept out. */
export type TokenSource = () => Promise<readonly string[]>;

interface Snapshot {
  readonly matches: ReadonlySet<string>;
  readonly tokenHashes: ReadonlySet<string>;
}

/**
 * Who is playing now. Only requests from an address that is over its limits ask this, and there may be any number
 * of those, so all share one reading of the database each second.
 */
export class SeatsInPlay {
  readonly #context: AccountsContext;
  readonly #sources: TokenSource[] = [];
  #snapshot: Promise<Snapshot> | undefined;
  #staleAt = 0;

  constructor(context: AccountsContext) {
    this.#context = context;
  }

  add(source: TokenSource): void {
    this.#sources.push(source);
  }

  async hasMatch(id: string): Promise<boolean> {
    return (await this.#current()).matches.has(id);
  }

  async hasToken(token: string): Promise<boolean> {
    return (await this.#current()).tokenHashes.has(sha256Hex(token));
  }

  #current(): Promise<Snapshot> {
    if (this.#snapshot && this.#context.steadyClock.now() < this.#staleAt) return this.#snapshot;
    this.#staleAt = Number.POSITIVE_INFINITY;
    this.#snapshot = this.#read().finally(() => {
      this.#staleAt = this.#context.steadyClock.now() + FRESH_MS;
    });
    return this.#snapshot;
  }

  async #read(): Promise<Snapshot> {
    const rows = await this.#context.database.prisma.match.findMany({
      where: { state: 'playing' },
      select: { id: true, whiteTokenHash: true, blackTokenHash: true },
    });
    const others = await Promise.all(this.#sources.map((source) => source()));
    const seats = [
      ...rows.flatMap(({ whiteTokenHash, blackTokenHash }) => [whiteTokenHash, blackTokenHash ?? []].flat()),
      ...others.flat(),
    ];
    const tokenHashes = new Set([...seats, ...(await this.#context.members.seats.tokenHashesOf(seats))]);
    return { matches: new Set(rows.map(({ id }) => id)), tokenHashes };
  }
}
