import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import { type Refusal, type RefusalCode, toWireError } from '../../game/protocol/index.js';
import { isOpenedByPerson, refusalPage } from './refusal-page.js';
import { refusalFor } from './refusals.js';

/** Any other refusal is a 409: the request was well formed, but the match is not in a state for it. */
const STATUS_OF_CODE: Partial<Record<RefusalCode, number>> = {
  malformed: 400,
  'scheme-not-offered': 400,
  unauthorized: 401,
  'wrong-token': 403,
  'wrong-invite': 403,
  'wrong-origin': 403,
  'needs-https': 403,
  'signed-out': 403,
  'creation-closed': 403,
  'wrong-password': 403,
  'wrong-passkey': 403,
  forbidden: 403,
  suspended: 403,
  blocked: 403,
  'not-found': 404,
  'no-such-member': 404,
  'challenge-gone': 404,
  'no-such-tournament': 404,
  'rate-limited': 429,
  internal: 500,
  unavailable: 503,
};

/** Gives every failure, Fastify's own included, the one shape that clients read. A person who can only wait gets a page. */
export function answerError(error: FastifyError, request: FastifyRequest, reply: FastifyReply): void {
  const { statusCode = 500, message } = error;
  const isRequestAtFault = statusCode >= 400 && statusCode < 500;
  const refusal: Refusal = isRequestAtFault ? { code: 'malformed', message } : refusalFor(error, request.log);
  const status = isRequestAtFault ? statusCode : (STATUS_OF_CODE[refusal.code] ?? 409);
  // A download that fails before its first byte has already named its type and its file.
  void reply.code(status).removeHeader('content-type').removeHeader('content-disposition');
  if ((status === 429 || status >= 500) && isOpenedByPerson(request))
    void reply
      .type('text/html; charset=utf-8')
      .send(refusalPage(request, status === 429 ? 'busy' : 'failed'));
  else void reply.send({ error: toWireError(refusal) });
}
