import { randomInt } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import pRetry from 'p-retry';
import { Webhook } from 'standardwebhooks';
import { MatchClient, memoryStore } from '../../../src/entry/client.js';
import { checkIn, HostClient } from '../../../src/sdk/host.js';
import { KEYS, newSecret, REQUEST, SERVICE_KEYS, startReceiver } from '../../integration/seating/support.js';
import { startNodes } from './crashes.js';
import { requireAllLogged } from './log.js';
import { nextScheme, troubleWithFiles } from './sealed.js';
import type { Scenario } from './stage.js';

const AT_ONCE = 10;
/** A client tries a dead node for 3 s at a time, and may pick that node several times running. */
const CHECK_IN_MS = 30_000;
const DELIVERY_MS = 240_000;
/** What the players of a pairing do, in turn, and so how it must end. */
const FATES = ['resignation', 'resignation', 'resignation', 'walkover', 'no-show', 'cancelled'] as const;

/** Two nodes are killed in turn under a host's pairings, while its receiver fails half of its calls. */
export const killUnderPairings: Scenario = async (stage, isFull) => {
  const count = isFull ? 500 : 24;
  const secret = newSecret();
  // Each failure doubles the wait, so a long run of them would outlast the scenario.
  const isWorn = ({ body }) => receiver.calls.filter((call) => call.body === body).length >= 4;
  const receiver = await startReceiver((call) => (isWorn(call) || randomInt(2) ? 204 : 500));
  const settings = {
    ...(await stage.postgres()),
    SERVICE_KEYS,
    WEBHOOK_URL: receiver.url,
    WEBHOOK_SECRET: secret,
  };
  const nodes = await startNodes(stage, 2, {
    ...settings,
    REQUESTS_PER_MINUTE: '1000000',
    MATCHES_PER_MINUTE: '100000',
  });
  const urls = nodes.map(({ url }) => url);
  const anywhere = <Value>(ask: (server: string) => Promise<Value>): Promise<Value> =>
    pRetry(() => ask(urls[randomInt(2)]), {
      retries: 600,
      factor: 1,
      minTimeout: 100,
      shouldRetry: ({ error }) => error.retryable,
    });
  const asHost = <Value>(ask: (host: HostClient) => Promise<Value>): Promise<Value> =>
    anywhere((server) => ask(new HostClient({ server, key: KEYS.club })));

  const players: MatchClient[] = [];

  async function attend(pairing: string, token: string): Promise<MatchClient> {
    for (; ; await sleep(200)) {
      const id = await anywhere((server) => checkIn({ server, pairing, token }));
      if (id) return MatchClient.connect({ server: urls, id, token, store: memoryStore() });
    }
  }

  async function run(number: number): Promise<void> {
    const fate = FATES[number % FATES.length];
    const isMissed = fate === 'walkover' || fate === 'no-show';
    const checkInBy = new Date(Date.now() + (isMissed ? CHECK_IN_MS : 600_000)).toISOString();
    const request = {
      ...REQUEST,
      ref: String(number),
      checkInBy,
      dice: fate === 'resignation' ? nextScheme() : undefined,
    };
    const { id, seats } = await asHost((host) => host.pair(request, { idempotencyKey: request.ref }));
    if (fate === 'cancelled') await asHost((host) => host.cancel(id));
    if (fate === 'walkover')
      await anywhere((server) => checkIn({ server, pairing: id, token: seats.white.token }));
    if (fate !== 'resignation') return;
    const [white, black] = await Promise.all(
      [seats.white, seats.black].map(({ token }) => attend(id, token)),
    );
    await black.until(({ state }) => state.binding);
    await black.resignMatch();
    for (const client of [white, black]) {
      await client.finished().finally(() => client.close());
      players.push(client);
    }
  }

  let [next, kills, isDone] = [0, 0, false];
  const killing = (async () => {
    for (; !isDone || kills < 2; kills++) {
      await sleep(randomInt(500, 2000));
      await nodes[kills % 2].kill();
      await nodes[kills % 2].start();
    }
  })();
  const work = async (): Promise<void> => {
    while (next < count) await run(next++);
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work)).finally(() => {
    isDone = true;
    return killing;
  });

  const results = [];
  const accepted = () => receiver.calls.filter(({ status }) => status === 204);
  const reached = () => new Set(accepted().map(({ headers }) => headers['webhook-id']));
  let cursor: string | undefined;
  for (const end = Date.now() + DELIVERY_MS; Date.now() < end; await sleep(250)) {
    const page = await asHost((host) => host.results(cursor));
    results.push(...page.results);
    cursor = page.next;
    if (page.results.length === 0 && results.length >= count && reached().size >= count) break;
  }
  receiver.close();

  const bodies = accepted().map(({ body, headers }) => new Webhook(secret).verify(body, headers).data);
  for (let number = 0; number < count; number++) {
    const own = results.filter(({ ref }) => ref === String(number));
    const fate = FATES[number % FATES.length];
    stage.require(
      own.length === 1 && own[0].reason === fate,
      `Pairing ${number}, ${fate}: ${JSON.stringify(own)}`,
    );
    stage.require(
      bodies.some((body) => isDeepStrictEqual(body, own[0])),
      `Pairing ${number} never reached the receiver`,
    );
  }
  for (const client of players)
    for (const trouble of await troubleWithFiles(urls[0], client))
      stage.require(false, `Match ${client.view.state.terms.number}: ${trouble}`);
  const logged = await requireAllLogged(stage, urls[0], settings.DATABASE_URL);
  return { pairings: count, kills, results: results.length, calls: receiver.calls.length, ...logged };
};
