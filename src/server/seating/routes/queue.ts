import {
  guestTokenSchema,
  type Seek,
  seekSchema,
  soughtSchema,
  waitingListSchema,
} from '../../../api/matchmaking.js';
import { sha256Hex } from '../../../game/dice/index.js';
import { refused } from '../../../game/protocol/index.js';
import type { Identity } from '../../accounts/index.js';
import { apiOf } from '../../http/api.js';
import type { App } from '../../http/context.js';
import type { Watcher } from '../../node/news.js';
import { Queue, type Seeker } from '../queue.js';
import type { SeatingContext } from '../seating.js';

function seekerOf(identity: Identity | undefined, { token, name, bot = false }: Partial<Seek>): Seeker {
  if (identity) return { ...identity, identity, bot: identity.bot || bot, ref: `member:${identity.member}` };
  if (token) return { name: name ?? 'Guest', bot, ref: `guest:${sha256Hex(token)}` };
  throw refused('malformed', 'A guest needs a "token" of their own making.');
}

export function queueRoutes(app: App, context: SeatingContext): void {
  const api = apiOf(app, 'finding a game');
  const { members, news } = context;
  const queue = new Queue(context);

  const seekerWho = async ({ request, token }: Watcher): Promise<Seeker> =>
    seekerOf(await members.recognise(request), { token });
  news.define('queue', {
    subjectOf: async (watcher) => (watcher.token ? (await seekerWho(watcher)).ref : undefined),
    attend: async (watcher) => queue.keep(await seekerWho(watcher)),
  });

  api.get('/pool', {
    operationId: 'listSeekers',
    summary: 'How many people wait for an opponent, game by game',
    response: waitingListSchema,
    handler: async () => ({ waiting: await queue.waiting() }),
  });

  api.post('/pool', {
    operationId: 'seekGame',
    summary: 'Ask for an opponent. Repeat it every few seconds until it gives a pairing',
    body: seekSchema,
    response: soughtSchema,
    async handler(request) {
      const { body } = request;
      const identity = await members.identify(request);
      // One who has signed in while seeking would meet the guest that they were.
      if (identity && body.token) await queue.leave(seekerOf(undefined, body));
      return { found: await queue.seek(seekerOf(identity, body), body, body.isRepeat) };
    },
  });

  api.post('/pool/leave', {
    operationId: 'leavePool',
    summary: 'Stop asking, and turn down a pairing that has no match yet',
    body: guestTokenSchema,
    async handler(request) {
      await queue.leave(seekerOf(await members.recognise(request), request.body));
    },
  });
}
