import { DONE, doneSchema } from '../../../api/accounts.js';
import {
  guestTokenSchema,
  type Seek,
  seekSchema,
  soughtSchema,
  waitingListSchema,
} from '../../../api/matchmaking.js';
import { API, RefusedError } from '../../../game/protocol/index.js';
import type { Identity } from '../../accounts/index.js';
import { type App, failures, routesOf } from '../../http/context.js';
import { nativeSha256 } from '../../keys/secrets.js';
import type { Watcher } from '../../node/news.js';
import { Queue, type Seeker } from '../queue.js';
import type { SeatingContext } from '../seating.js';

const about = routesOf('finding a game');

function seekerOf(identity: Identity | undefined, { token, name, bot = false }: Partial<Seek>): Seeker {
  if (identity) return { ...identity, identity, bot: identity.bot || bot, ref: `member:${identity.member}` };
  if (token) return { name: name ?? 'Guest', bot, ref: `guest:${nativeSha256(token)}` };
  throw new RefusedError({ code: 'malformed', message: 'A guest needs a "token" of their own making.' });
}

export function queueRoutes(app: App, context: SeatingContext): void {
  const { members, news } = context;
  const queue = new Queue(context);

  const seekerWho = async ({ request, token }: Watcher): Promise<Seeker> =>
    seekerOf(await members.recognise(request), { token });
  news.define('queue', {
    subjectOf: async (watcher) => (watcher.token ? (await seekerWho(watcher)).ref : undefined),
    attend: async (watcher) => queue.keep(await seekerWho(watcher)),
  });

  app.get(
    `${API}/pool`,
    {
      schema: {
        ...about('listSeekers', 'How many people wait for an opponent, game by game'),
        response: { 200: waitingListSchema, ...failures },
      },
    },
    async () => ({ waiting: await queue.waiting() }),
  );

  app.post(
    `${API}/pool`,
    {
      schema: {
        ...about('seekGame', 'Ask for an opponent. Repeat it every few seconds until it gives a pairing'),
        body: seekSchema,
        response: { 200: soughtSchema, ...failures },
      },
    },
    async (request) => ({
      found: await queue.seek(seekerOf(await members.identify(request), request.body), request.body),
    }),
  );

  app.post(
    `${API}/pool/leave`,
    {
      schema: {
        ...about('leavePool', 'Stop asking, and turn down a pairing that has no match yet'),
        body: guestTokenSchema,
        response: { 200: doneSchema, ...failures },
      },
    },
    async (request) => {
      await queue.leave(seekerOf(await members.recognise(request), request.body));
      return DONE;
    },
  );
}
