import { randomInt } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import pRetry from 'p-retry';
import pg from 'pg';
import { checkRatings } from '../../../src/cli/ratings-check/check.js';
import { autoplay, MatchClient, memoryStore } from '../../../src/entry/client.js';
import { checkTournament, shelfInZip, TournamentClient } from '../../../src/entry/tournaments.js';
import { SETTINGS, signUp } from '../../integration/accounts/support.js';
import { fetchFile, randomHex } from '../../integration/tournaments/support.js';
import { randomStrategy } from '../../support/simulation.js';
import { startNodes } from './crashes.js';
import { requireAllLogged } from './log.js';
import { troubleWithFiles } from './sealed.js';
import type { Scenario } from './stage.js';

const FULL = [
  { format: 'knockout', players: 64, consolation: true },
  { format: 'swiss', players: 9, rated: true },
  { format: 'round-robin', players: 5, rated: true, dice: 'live' },
];
const SHORT = [{ format: 'swiss', players: 4, rated: true }];
/** One never comes to a table, and one withdraws after a match. The short run has no time to wait for the first. */
const [ABSENT, LEAVER] = [0, 1];

/** Two nodes are killed in turn under tournaments of bots, some of them rated. */
export const killUnderTournaments: Scenario = async (stage, isFull) => {
  const settings = {
    ...(await stage.postgres()),
    ...SETTINGS,
    ORGANISERS: 'members',
    REQUESTS_PER_MINUTE: '1000000',
  };
  const nodes = await startNodes(stage, 2, { ...settings, SOCKETS_PER_ADDRESS: '1000' });
  const urls = nodes.map(({ url }) => url);
  const anywhere = <Value>(ask: (server: string) => Promise<Value>): Promise<Value> =>
    pRetry(() => ask(urls[randomInt(2)]), {
      retries: 600,
      factor: 1,
      minTimeout: 100,
      shouldRetry: ({ error }) => error.retryable,
    });
  const tokenOf = async (name: string): Promise<string> =>
    (await (await signUp(urls[0], name)).program()).token;
  const organiser = { server: urls[0], memberToken: await tokenOf('Organiser') };

  const events = [];
  for (const { players, ...terms } of isFull ? FULL : SHORT) {
    const desk = await TournamentClient.create(organiser, {
      name: terms.format,
      variant: 'backgammon',
      lengths: [1],
      breakSeconds: 0,
      waitMinutes: 1,
      ...terms,
    });
    await desk.openCheckIn();
    const bots = [];
    for (let index = 0; index < players; index++) {
      const [name, token] = [`${terms.format} ${index}`, randomHex()];
      const memberToken = terms.rated ? await tokenOf(name) : undefined;
      const ask = (act) => anywhere((server) => act(new TournamentClient({ server, memberToken }, desk.id)));
      await ask((hall) => hall.enter({ name, token, bot: true }));
      await ask((hall) => hall.attend({ token, randomness: randomHex() }));
      bots.push({ ask, token, index, store: memoryStore(), played: new Map() });
    }
    events.push({ desk, bots });
  }

  async function compete({ ask, token, index, store, played }): Promise<void> {
    if (index === ABSENT && isFull) return;
    for (; ; await sleep(500)) {
      const { stage: now, next } = await ask((hall) => hall.attend({ token }));
      if (now === 'finished') return;
      if (!next?.match) continue;
      const client = await MatchClient.connect({ server: urls, id: next.match, token: next.token, store });
      await autoplay(client, randomStrategy(randomInt(1e6))).finally(() => client.close());
      played.set(next.match, client);
      // The answer to a withdrawal may be lost, and the repeat is then refused.
      if (index === LEAVER)
        return ask((hall) => hall.leave(token)).catch(({ code }) =>
          stage.require(code === 'against-the-rules', code),
        );
    }
  }

  for (const { desk } of events) await desk.start();
  let [kills, isDone] = [0, false];
  const killing = (async () => {
    for (; !isDone || kills < 2; kills++) {
      await sleep(randomInt(1000, 4000));
      await nodes[kills % 2].kill();
      await nodes[kills % 2].start();
    }
  })();
  await Promise.all(events.flatMap(({ bots }) => bots.map(compete))).finally(() => {
    isDone = true;
    return killing;
  });

  const logged = await requireAllLogged(stage, urls[0], settings.DATABASE_URL);
  let [matches, walkovers] = [0, 0];
  for (const { desk, bots } of events) {
    const clients = bots.flatMap(({ played }) => [...played.values()]);
    for (const client of clients)
      for (const trouble of await troubleWithFiles(urls[0], client))
        stage.require(false, `Match ${client.view.state.terms.number}: ${trouble}`);
    const receipts = clients.map((client, index) => ({
      name: `receipt-${index}.json`,
      bytes: Buffer.from(JSON.stringify(client.receipt())),
    }));
    const report = await checkTournament(
      await shelfInZip('evidence.zip', await fetchFile(urls[1], desk.id, 'evidence.zip')),
      { receipts },
    );
    stage.require(
      report.verdict === 'proved' &&
        report.remarks.every(({ code }) => code === 'walkover' || code === 'left'),
      `${report.name}: ${JSON.stringify([report.verdict, report.failure, report.remarks])}`,
    );
    matches += report.matches;
    walkovers += report.remarks.filter(({ code }) => code === 'walkover').length;
  }
  const database = new pg.Client(settings.DATABASE_URL);
  await database.connect();
  const counts = `SELECT count(*)::int AS stored, count(*) FILTER (WHERE rated)::int AS rated,
    (SELECT count(*)::int FROM rating_entries) AS entries FROM matches`;
  const count = async () => (await database.query(counts)).rows[0];
  // The ratings' follower may have been on the node that died last.
  for (let waited = 0; waited < 60 && (await count().then(({ rated, entries }) => entries < rated)); waited++)
    await sleep(1000);
  const { stored, rated } = await count().finally(() => database.end());
  stage.require(stored === matches, `${stored} matches were made, and the tournaments have ${matches}`);
  const ratings = await checkRatings(urls[0]);
  stage.require(ratings.results === rated, `${rated} rated matches: ${JSON.stringify(ratings)}`);
  return { kills, matches, walkovers, rated, ...logged };
};
