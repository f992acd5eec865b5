import type { FastifyReply, FastifyRequest } from 'fastify';
import { RefusedError } from '../../game/protocol/index.js';
import { OperatorError } from '../../platform/operator-error.js';
import { matchesHash, nativeSha256 } from '../keys/secrets.js';
import { type App, bearerToken } from './context.js';

export interface NamedToken {
  readonly name: string;
  readonly token: string;
}

export const WRONG_TOKENS_PER_MINUTE = 20;
const SHORT_BELOW = 20;
const NAME = /^[\p{L}\p{N}][\p{L}\p{N} .@_-]{0,63}$/u;
/** What an `Authorization` header can carry. */
export const TOKEN = /^[\x21-\x7e]+$/;

/** Reads `name:token,…`. Errors count the entries instead of quoting them: a malformed one may be a bare token. */
export function parseNamedTokens(setting: string, text: string): NamedToken[] {
  const entries = text.split(',').filter((entry) => entry.trim() !== '');
  if (entries.length === 0) throw new OperatorError(`${setting} has no entry of the form name:token.`);
  const seen = new Set<string>();
  return entries.map((entry, index) => {
    const refuse = (cause: string): never => {
      throw new OperatorError(`Entry ${index + 1} of ${setting} ${cause}.`);
    };
    const [, name = '', token = ''] =
      /^\s*([^:]*?)\s*:\s*(.*?)\s*$/s.exec(entry) ?? refuse('is not name:token');
    if (!NAME.test(name)) refuse('needs a name of up to 64 letters, digits, spaces or . @ _ -');
    if (!TOKEN.test(token)) refuse('needs a token of visible ASCII characters, without spaces');
    if (seen.has(token)) refuse('repeats a token, so there would be no telling who used it');
    seen.add(token);
    return { name, token };
  });
}

/** Gives the name that goes with a request's Bearer token, or refuses the request. */
export type Doorkeeper = (request: FastifyRequest, reply: FastifyReply) => Promise<string>;

/** What a doorkeeper throws: with no token, with a wrong one, and after too many wrong ones. */
export interface Refusals {
  none(): Error;
  wrong(): Error;
  tooMany(seconds: number): Error;
}

function plainRefusals(kind: string): Refusals {
  return {
    none: () =>
      new RefusedError({ code: 'unauthorized', message: `Give ${kind} as "Authorization: Bearer".` }),
    wrong: () => new RefusedError({ code: 'unauthorized', message: `That is not ${kind}.` }),
    tooMany: (seconds) =>
      new RefusedError({
        code: 'rate-limited',
        message: `Too many wrong tokens from this address. Try again in ${seconds} s.`,
      }),
  };
}

/** `kind` is what messages call one of these tokens: "a service key". */
export function doorkeeper(
  app: App,
  tokens: readonly NamedToken[],
  kind: string,
  refusals: Refusals = plainRefusals(kind),
): Doorkeeper {
  for (const { name, token } of tokens) {
    if (token.length < SHORT_BELOW)
      app.log.warn({ name }, `${kind} of under ${SHORT_BELOW} characters may be guessed`);
  }
  const known = tokens.map(({ name, token }) => ({ name, hash: nativeSha256(token) }));
  const countFailure = app.createRateLimit({ max: WRONG_TOKENS_PER_MINUTE, timeWindow: '1 minute' });

  return async (request, reply) => {
    const token = bearerToken(request);
    if (token !== undefined) {
      // Hashes are of one length, and all are compared, so the time taken tells nothing of any token.
      const name = known.filter(({ hash }) => matchesHash(token, hash))[0]?.name;
      // Past the limit the right token is refused too, or guessing could go on.
      const limit = await countFailure(request, { increment: name === undefined });
      if (!limit.isAllowed && limit.isExceeded) {
        void reply.header('retry-after', limit.ttlInSeconds);
        throw refusals.tooMany(limit.ttlInSeconds);
      }
      if (name !== undefined) return name;
      request.log.warn({ address: request.ip }, `a token that is not ${kind} was refused`);
    }
    void reply.header('www-authenticate', 'Bearer');
    throw token ? refusals.wrong() : refusals.none();
  };
}
