import { finished } from 'node:stream/promises';
import type { FastifyReply, FastifyRequest } from 'fastify';
import pLimit, { type LimitFunction } from 'p-limit';
import { refusal } from '../../../api/admin-refusal.js';
import { phrase } from '../../../api/audit-wording/phrase.js';
import { DISPUTE_LIMITS, disputeSchema } from '../../../api/dispute.js';
import { JSON_TYPE } from '../../http/api.js';
import type { PlayContext } from '../../play/index.js';
import type { AdminRoutes } from '../admin-routes.js';
import type { Auditor } from '../audit/auditor.js';
import { matchOfGame } from '../audit/store/numbers.js';
import type { Complaint } from '../audit/worker.js';
import { numberOf } from '../reference.js';

/** Base64, and room for the names. */
const BODY_BYTES = Math.ceil(DISPUTE_LIMITS.bytes * 1.34);

/** Undefined if neither the admin nor the files name a match. */
async function numberIn(
  context: PlayContext,
  { query }: Auditor,
  { match, pointer }: Complaint,
): Promise<number | undefined> {
  const reference = match ?? pointer.id;
  if (reference !== undefined) return numberOf(context, reference);
  if (pointer.number !== undefined || pointer.gameId === undefined) return pointer.number;
  const number = await matchOfGame(query, pointer.gameId);
  if (number === undefined) throw refusal('not-found', phrase('no-game', { game: pointer.gameId }));
  return number;
}

/** A body is read before its request takes a turn, and stays in memory. So each admin has one under way at a time. */
function oneAtATime(): (request: FastifyRequest, reply: FastifyReply) => Promise<void> {
  const lines = new Map<string, LimitFunction>();
  return ({ admin }, reply) =>
    new Promise((begin) => {
      const line = lines.get(admin) ?? pLimit(1);
      lines.set(admin, line);
      void line(() => {
        begin();
        return finished(reply.raw).catch(() => {});
      });
    });
}

export const disputeRoute: AdminRoutes = (api, context, auditor, scope) => {
  const sent = new WeakMap<FastifyRequest, { body: Blob; complaint: Complaint }>();

  // A body of many megabytes is parsed and checked on the audit's thread. Here, and in the access log,
  // the request has only the names of its files.
  scope.removeAllContentTypeParsers();
  scope.addContentTypeParser(
    'application/json',
    { parseAs: 'buffer' },
    async (request: FastifyRequest, bytes: Buffer<ArrayBuffer>) => {
      const body = new Blob([bytes]);
      const complaint = await auditor.readComplaint(body);
      sent.set(request, { body, complaint });
      const { match, event, names } = complaint;
      return { match, event, files: names.map((name) => ({ name })) };
    },
  );

  api.post('/admin/disputes', {
    operationId: 'dispute',
    summary: "Compare a player's files with the server's record",
    config: { rationsBodies: true },
    bodyLimit: BODY_BYTES,
    onRequest: oneAtATime(),
    validatorCompiler: () => () => true,
    body: disputeSchema,
    response: null,
    async handler(request, reply) {
      const { body, complaint } = sent.get(request) ?? {};
      if (!body || !complaint) throw refusal('malformed', phrase('nothing-to-compare'));
      const { id } = complaint.pointer;
      const ofDeleted = id && !(await context.store.find(id)) && (await auditor.disputeDeleted(body, id));
      if (ofDeleted) return reply.type(JSON_TYPE).send(ofDeleted);
      const number = await numberIn(context, auditor, complaint);
      request.actedOn = number ?? null;
      const dispute = await auditor.dispute(body, number);
      return reply.type(JSON_TYPE).send(dispute);
    },
  });
};
