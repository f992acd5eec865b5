import * as z from 'zod';
import { exchangedSchema, exchangeSchema, PROGRESS_LIMITS } from '../../api/progress.js';
import { refused } from '../../game/protocol/index.js';
import type { AccountsContext } from '../accounts/index.js';
import { transact } from '../db/transaction.js';
import { apiOf } from '../http/api.js';
import { type App, forbidCaching } from '../http/context.js';
import { bucketsOf, perMinutes } from '../node/token-bucket.js';
import { exchange } from './entries.js';
import { currentEpoch } from './epoch.js';

/** Enough for a hall in which everybody opens the site at once. */
const REQUESTS_OF_ADDRESS = 1200;

export function progressRoutes(app: App, context: AccountsContext): void {
  const { database, fairQueue, members, news, steadyClock } = context;
  const bucketOf = bucketsOf(perMinutes(PROGRESS_LIMITS.requestsPerMinute));
  forbidCaching(app);

  news.define('progress', {
    async subjectOf({ request }) {
      const caller = await members.caller(request);
      return caller && !caller.isProgram ? `progress:${caller.member.number}` : undefined;
    },
  });

  const api = apiOf(app, 'members');

  api.get('/progress/epoch', {
    operationId: 'getProgressEpoch',
    summary: 'What every cursor begins with, until the site is restored from a backup',
    response: z.object({ epoch: z.string() }),
    handler: async () => ({ epoch: await currentEpoch(database.prisma) }),
  });

  api.post('/me/progress', {
    operationId: 'exchangeProgress',
    summary:
      "Send this device's changes to your kept matches, and get those of your other devices. Safe to repeat",
    config: { rateLimit: { max: REQUESTS_OF_ADDRESS } },
    bodyLimit: PROGRESS_LIMITS.entryBytes + 2 * PROGRESS_LIMITS.pageBytes,
    body: exchangeSchema,
    response: exchangedSchema,
    // Before the body is read, since it may be large.
    async onRequest(request) {
      const { member } = await members.requirePerson(request);
      if (!bucketOf(String(member.number)).take(steadyClock.now()))
        throw refused('rate-limited', `At most ${PROGRESS_LIMITS.requestsPerMinute} exchanges a minute.`);
    },
    async handler(request) {
      const { member, cursor, entries } = request.body;
      if ((await members.requirePerson(request)).member.number !== member)
        throw refused('forbidden', 'These matches are not those of the member who is signed in.');
      return fairQueue.run(`progress ${member}`, async () => {
        const { hasChanged, ...answer } = await transact(database.prisma, (transaction) =>
          exchange(transaction, member, cursor, entries),
        );
        if (hasChanged) news.publish([`progress:${member}`]);
        return answer;
      });
    },
  });
}
