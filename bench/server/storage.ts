import { randomInt } from 'node:crypto';
import { sha256Hex } from '../../src/game/dice/index.js';
import { SigningKey } from '../../src/game/record/ed25519.js';
import { type Database, openDatabase } from '../../src/server/db/database.js';
import { kindsDue } from '../../src/server/node/jobs.js';
import { PublicLog } from '../../src/server/public-log/public-log.js';
import { appendLeaves } from '../../src/server/public-log/tree.js';
import { testDatabaseUrl } from '../../test/support/database.js';
import { median } from './load.js';

const ROUNDS = 300;
const FILLED_AT_ONCE = 10_000;
const HASH = sha256Hex('an ending');

type Task = () => Promise<unknown>;

export interface Growth {
  readonly smallMs: number;
  readonly largeMs: number;
  readonly ratio: number;
}

/** The two take turns, so that a slow spell of the machine falls on both. */
async function compare(small: Task, large: Task): Promise<Growth> {
  const times: [number[], number[]] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, task] of [small, large].entries()) {
      const start = performance.now();
      await task();
      times[index]?.push(performance.now() - start);
    }
  }
  const [smallMs, largeMs] = [median(times[0]), median(times[1])];
  return { smallMs, largeMs, ratio: largeMs / smallMs };
}

async function sweepOf(database: Database, waiting: number): Promise<Task> {
  await database.prisma.$executeRaw`
    INSERT INTO jobs SELECT 'match', n, ${Date.now() + 3_600_000}::float8 + n FROM generate_series(1, ${waiting}::int) AS n`;
  return () => kindsDue(database, Date.now());
}

async function logOf({ prisma }: Database, leaves: number): Promise<{ add: Task; prove: Task }> {
  let size = 0;
  const append = (count: number): Promise<void> =>
    prisma.$transaction(
      async (transaction) => {
        const added = Array.from({ length: count }, (_, at) => ({
          match: size + at + 1,
          seq: 300,
          hash: HASH,
        }));
        await appendLeaves(transaction, size, added);
        size += count;
      },
      { timeout: 60_000 },
    );
  while (size < leaves) await append(Math.min(FILLED_AT_ONCE, leaves - size));
  const log = new PublicLog(prisma, { origin: 'bench', key: new SigningKey(HASH) });
  return {
    add: () => append(1),
    prove: async () => (await log.inclusionOf(randomInt(size) + 1)) ?? Promise.reject(new Error('No proof.')),
  };
}

/** What must not cost more in a large database: a sweep of 500 or 50,000 waiting matches, a log of 1,000 or a million. */
export async function storage(): Promise<Record<string, Growth>> {
  const [small, large] = [
    await openDatabase({ url: await testDatabaseUrl() }),
    await openDatabase({ url: await testDatabaseUrl() }),
  ];
  try {
    const sweep = await compare(await sweepOf(small, 500), await sweepOf(large, 50_000));
    const [few, many] = [await logOf(small, 1000), await logOf(large, 1_000_000)];
    return {
      sweep,
      addToLog: await compare(few.add, many.add),
      proveInLog: await compare(few.prove, many.prove),
    };
  } finally {
    await Promise.all([small.close(), large.close()]);
  }
}
