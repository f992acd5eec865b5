// The process of a `YearNode`: the built server on its real files, with a clock that runs and can also be put forward.
// It is plain JavaScript, so that no loader is counted in its memory.
import { setTimeout as sleep } from 'node:timers/promises';
import { checkSignaturesWith } from '../../../dist/game/record/ed25519.js';
import { systemClock } from '../../../dist/platform/clock.js';
import { lastBackup } from '../../../dist/server/backups/index.js';
import { vacuum } from '../../../dist/server/db/embedded/backend.js';
import { loadSodiumCheck } from '../../../dist/server/keys/sodium.js';
import { startServer } from '../../../dist/server/server.js';

let offset = Number(process.argv[2]) - systemClock.now();
const timers = new Set();

function arm(timer) {
  timer.cancel?.();
  timer.cancel = systemClock.after(timer.at - clock.now(), () => {
    timers.delete(timer);
    return timer.action();
  });
}

const clock = {
  now: () => systemClock.now() + offset,
  after(ms, action) {
    const timer = { at: clock.now() + ms, action };
    timers.add(timer);
    arm(timer);
    return () => timers.delete(timer) && timer.cancel();
  },
};

checkSignaturesWith(loadSodiumCheck());
const server = await startServer(process.env, { clock });
const { database, jobs, uptime } = server.context;
const sql = async (text, ...values) => (await database.pool.query(text, values)).rows;

const orders = {
  sql,

  /** Time that is skipped would count as an outage, in which nothing lapses. A beat at its end says that it was none. */
  async skipTo(time) {
    await sql(`INSERT INTO nodes VALUES ('skip', $1)`, time);
    offset += time - clock.now();
    await uptime.settle();
    await sql(`DELETE FROM nodes WHERE id = 'skip'`);
    for (const timer of timers) arm(timer);
  },

  skipBy: (ms) => orders.skipTo(clock.now() + ms),

  /** Resolves when all that is due has been done. */
  async finishJobs() {
    do {
      await sleep(20);
      await jobs.idle();
    } while ((await sql('SELECT FROM jobs WHERE due_at <= $1', clock.now())).length > 0);
    await jobs.idle();
  },

  /** The database does these by real time, which the year outruns. Gives the longest that a query waited for the vacuum. */
  async chores() {
    await sql('CHECKPOINT');
    let [isDone, longestMs] = [false, 0];
    const vacuuming = vacuum(database.pool).finally(() => {
      isDone = true;
    });
    while (!isDone) {
      const start = performance.now();
      await sql('SELECT');
      longestMs = Math.max(longestMs, performance.now() - start);
    }
    await vacuuming;
    return longestMs;
  },

  memory: () => ({ ...process.memoryUsage(), cpu: process.cpuUsage(), pid: process.pid }),

  now: () => clock.now(),

  lastBackup: () => lastBackup(database.prisma),

  stop: () => server.close(),
};

process.on('disconnect', () => process.exit());
process.on('message', async ([order, ...values]) => process.send([await orders[order](...values)]));
process.send([server.url]);
