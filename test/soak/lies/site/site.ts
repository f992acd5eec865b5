import { SETTINGS } from '../../../integration/accounts/support.js';
import { ManualClock } from '../../../support/clock.js';
import { startGame } from '../../../support/players.js';
import { startTestServer } from '../../../support/server.js';
import { Forger } from './forger.js';

/** A real server, on which honest play is recorded once. */
export async function openSite() {
  const clock = new ManualClock();
  const server = await startTestServer(
    { ...SETTINGS, ORGANISERS: 'members', REQUESTS_PER_MINUTE: '100000' },
    { clock },
  );
  /** Lets the log, the ratings and the tournaments take in what has ended. */
  const settle = async () => {
    for (const _twice of [1, 2]) {
      await clock.advance(1000);
      await server.context.followers.idle();
      await server.context.jobs.idle();
    }
  };
  /** One player resigns, after the first throw unless `atOnce`. Gives both receipts. */
  const resign = async (table, loser, atOnce = false) => {
    if (!atOnce) await startGame(table);
    await table[loser].resignMatch();
    const clients = [table.white, table.black];
    await Promise.all(clients.map((client) => client.until(({ state }) => state.stage === 'ended')));
    await settle();
    const receipts = clients.map((client) => JSON.parse(JSON.stringify(client.receipt())));
    for (const client of clients) client.close();
    return receipts;
  };
  return {
    url: server.url,
    clock,
    forger: await Forger.ofSite(server.context),
    settle,
    resign,
    close: () => server.close(),
  };
}

export function bytesOf(content) {
  return Buffer.isBuffer(content) ? content : Buffer.from(JSON.stringify(content));
}

/** A lie that builds on what an earlier one has destroyed cannot be told, and is left out. */
export async function tell(lies, kinds, ...to) {
  const told = [];
  for (const kind of kinds) {
    try {
      await lies[kind](...to);
      told.push(kind);
    } catch (error) {
      if (!(error instanceof TypeError || error instanceof RangeError) || told.length === 0) throw error;
    }
  }
  return told;
}
