import { DONE, doneSchema } from '../../../api/accounts.js';
import { guestTokenSchema, type Seek, seekSchema, soughtSchema } from '../../../api/matchmaking.js';
import { API, RefusedError } from '../../../game/protocol/index.js';
import { type App, failures, type RouteContext, routesOf } from '../../http/context.js';
import { nativeSha256 } from '../../keys/secrets.js';
import type { Identity } from '../../membership.js';
import { requireMayCreate } from '../../play/authority/open-match.js';
import type { Person, Pool } from './pool.js';

const about = routesOf('finding a game');

function personOf(identity: Identity | undefined, { token, name, bot = false }: Partial<Seek>): Person {
  if (identity) return { ...identity, identity, bot: identity.bot || bot, id: `member:${identity.member}` };
  if (token) return { name: name ?? 'Guest', bot, id: nativeSha256(token) };
  throw new RefusedError({ code: 'malformed', message: 'A guest needs a "token" of their own making.' });
}

export function poolRoutes(app: App, { config, membership }: RouteContext, pool: Pool): void {
  app.post(
    `${API}/pool`,
    {
      schema: {
        ...about('seekGame', 'Ask for an opponent. Repeat it every few seconds until it gives a pairing'),
        body: seekSchema,
        response: { 200: soughtSchema, ...failures },
      },
    },
    async (request) => {
      const person = personOf(await membership.identify(request), request.body);
      requireMayCreate(config, person.member !== undefined);
      return { found: await pool.seek(person, request.body) };
    },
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
      await pool.leave(personOf(await membership.recognise(request), request.body).id);
      return DONE;
    },
  );
}
