import type { Database } from '../../db/database.js';
import type { Change } from './change.js';
import { refusalOfWrite, writeChanges } from './write-changes.js';

const CHANNEL = 'fairgammon_entries';

/** Keeps the list of match numbers under the 8,000 bytes that NOTIFY carries. */
const MAX_GROUP = 300;

/** `conflict`: another node wrote to the match first. */
export type CommitResult = 'committed' | 'conflict';

/** The database works, but will not take this change. Any other rejection leaves open whether it was stored. */
export class UnstorableError extends Error {
  override readonly name = 'UnstorableError';
}

interface Waiting {
  readonly change: Change;
  resolve(result: CommitResult): void;
  reject(error: unknown): void;
}

/** Commits for many matches at once. What arrives during one commit makes up the next, so an idle server adds no wait. */
export class GroupCommit {
  readonly #database: Database;
  readonly #node: string;
  readonly #waiting: Waiting[] = [];
  #isWriting = false;

  constructor(database: Database, node: string) {
    this.#database = database;
    this.#node = node;
  }

  commit(change: Change): Promise<CommitResult> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ change, resolve, reject });
      if (!this.#isWriting) void this.#drain();
    });
  }

  /** Tells of matches that other nodes have written to. `onGap`: some of that news may have been missed. */
  follow(onChanged: (match: number) => void, onGap: () => void): Promise<void> {
    const onMessage = (payload: string): void => {
      const [node, matches = ''] = payload.split(' ');
      if (node !== this.#node) for (const match of matches.split(',')) onChanged(Number(match));
    };
    return this.#database.listen(CHANNEL, onMessage, onGap);
  }

  async #drain(): Promise<void> {
    this.#isWriting = true;
    // Lets every socket that is readable now add its command first.
    await new Promise(setImmediate);
    while (this.#waiting.length > 0) await this.#write(this.#waiting.splice(0, MAX_GROUP));
    this.#isWriting = false;
  }

  async #write(group: readonly Waiting[]): Promise<void> {
    const { pool, shared } = this.#database;
    const changes = group.map(({ change }) => change);
    const payload = `${this.#node} ${changes.map(({ match }) => match).join()}`;
    try {
      await writeChanges(pool, changes, shared ? { channel: CHANNEL, payload } : undefined);
      // The next group goes out first, so that the database works while this one is broadcast.
      setImmediate(() => {
        for (const { resolve } of group) resolve('committed');
      });
    } catch (error) {
      const refusal = refusalOfWrite(error);
      if (!refusal) {
        for (const { reject } of group) reject(error);
      } else if (group.length > 1) {
        // Halving finds the one match at fault without holding up the others for long.
        const middle = group.length >> 1;
        await Promise.all([this.#write(group.slice(0, middle)), this.#write(group.slice(middle))]);
      } else if (refusal === 'conflict') {
        group[0]?.resolve(refusal);
      } else {
        group[0]?.reject(
          new UnstorableError(`The database refuses a row of match ${changes[0]?.match}.`, { cause: error }),
        );
      }
    }
  }
}
