// The routes that work on one match.

import * as z from 'zod';
import { abortSchema, matchReferenceSchema } from '../../../api/admin.js';
import { refusal } from '../../../api/admin-refusal.js';
import type { AuditedMatch } from '../../../api/audit.js';
import { phrase } from '../../../api/audit-wording/phrase.js';
import { RefusedError, refused } from '../../../game/protocol/index.js';
import { JSON_TYPE, sendFile } from '../../http/api.js';
import type { PlayContext } from '../../play/index.js';
import type { AdminRoutes } from '../admin-routes.js';
import type { Auditor } from '../audit/auditor.js';
import { fileNamesOf, readMatchFile } from '../files.js';
import { numberOf } from '../reference.js';

const params = z.object({ match: matchReferenceSchema });

/** No event can follow rows that do not replay, so such a match is written off, and its audit says why. */
async function abort(
  context: PlayContext,
  auditor: Auditor,
  number: number,
  reason: string,
): Promise<AuditedMatch | undefined> {
  const [match] = await auditor.search.matches([number]);
  if (!match) throw refusal('not-found', phrase('no-match', { match: number }));
  try {
    await (await context.rooms.get(match.id)).abort(reason);
  } catch (error) {
    if (!(error instanceof RefusedError && error.code === 'match-damaged')) throw error;
    if (match.state === 'ended') throw refused('match-over', 'The match is over.');
    await context.rooms.writeOff(match.id);
    await auditor.audit([number]);
  }
  return (await auditor.search.matches([number]))[0];
}

export const matchRoutes: AdminRoutes = (api, context, auditor) => {
  api.get('/admin/matches/:match', {
    operationId: 'inspect',
    summary: 'Audit one match now, and give its timeline, events and files',
    params,
    response: null,
    async handler(request, reply) {
      request.actedOn = await numberOf(context, request.params.match);
      const inspection = await auditor.inspect(request.actedOn, fileNamesOf);
      return reply.type(JSON_TYPE).send(inspection);
    },
  });

  api.get('/admin/matches/:match/files/:file', {
    operationId: 'download',
    summary: 'One of the files that the inspection lists',
    params: params.extend({ file: z.string().max(100) }),
    response: null,
    async handler(request, reply) {
      const { match, file } = request.params;
      request.actedOn = await numberOf(context, match);
      const { type, content } = await readMatchFile(context, request.actedOn, file);
      return sendFile(reply, file, type, content);
    },
  });

  api.post('/admin/matches/:match/abort', {
    operationId: 'abort',
    summary: 'End a running match with no winner',
    params,
    body: abortSchema,
    response: null,
    async handler(request) {
      request.actedOn = await numberOf(context, request.params.match);
      return abort(context, auditor, request.actedOn, request.body.reason);
    },
  });
};
