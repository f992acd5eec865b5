import { opponentListSchema, visibilitySchema } from '../../api/opponents.js';
import { transact } from '../db/transaction.js';
import { apiOf } from '../http/api.js';
import type { App } from '../http/context.js';
import type { TopicKind } from '../node/news.js';
import type { PlayContext } from '../play/index.js';
import { recentOpponents } from './opponents.js';
import { PRESENCE_JOB, type Presence } from './presence.js';

export function opponentRoutes(app: App, context: PlayContext, presence: Presence): void {
  const api = apiOf(app, 'members');
  const { database, jobs, members, news } = context;
  const { prisma } = database;

  const ownSubject = (kind: string): TopicKind => ({
    subjectOf: ({ request }) =>
      members.recognise(request).then((asker) => asker && `${kind}:${asker.member}`),
  });
  news.define('me', { ...ownSubject('member'), attend: ({ request }) => presence.attend(request) });
  news.define('opponents', ownSubject('opponents'));
  jobs.define(PRESENCE_JOB, { run: () => presence.sweep() });

  api.get('/me/opponents', {
    operationId: 'listOpponents',
    summary: 'The members whom you have played lately, and who of them is online',
    response: opponentListSchema,
    async handler(request) {
      const { member } = await members.requirePerson(request);
      return { opponents: await recentOpponents(context, member.number) };
    },
  });

  api.get('/me/visibility', {
    operationId: 'getVisibility',
    summary: 'Whether you hide that you are online',
    response: visibilitySchema,
    async handler(request) {
      const { member } = await members.requirePerson(request);
      return { hidden: await presence.isHidden(prisma, member.number) };
    },
  });

  api.post('/me/visibility', {
    operationId: 'setVisibility',
    summary: 'Hide that you are online, or show it again',
    body: visibilitySchema,
    response: visibilitySchema,
    async handler(request) {
      const { number } = (await members.requirePerson(request)).member;
      await transact(prisma, (transaction) => presence.setHidden(transaction, number, request.body.hidden));
      news.publish([`member:${number}`]);
      return request.body;
    },
  });
}
