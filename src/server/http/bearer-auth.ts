import type { FastifyReply, FastifyRequest } from 'fastify';
import { sha256Hex } from '../../game/dice/index.js';
import { refused } from '../../game/protocol/index.js';
import type { Clock } from '../../platform/clock.js';
import { OperatorError } from '../../platform/operator-error.js';
import { matchesHash } from '../keys/secrets.js';
import type { Logger } from '../node/log.js';
import { bucketsOf, perMinutes } from '../node/token-bucket.js';
import { addressOf, bearerToken } from './context.js';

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
export type BearerAuth = (request: FastifyRequest, reply: FastifyReply) => Promise<string>;

/** What is thrown: with no token, with a wrong one, and after too many wrong ones. */
export interface Refusals {
  none(): Error;
  wrong(): Error;
  tooMany(seconds: number): Error;
}

function plainRefusals(kind: string): Refusals {
  return {
    none: () => refused('unauthorized', `Give ${kind} as "Authorization: Bearer".`),
    wrong: () => refused('unauthorized', `That is not ${kind}.`),
    tooMany: (seconds) =>
      refused('rate-limited', `Too many wrong tokens from this address. Try again in ${seconds} s.`),
  };
}

/** `kind` is what messages call one of these tokens: "a service key". */
export function bearerAuth(
  { log, steadyClock }: { log: Logger; steadyClock: Clock },
  tokens: readonly NamedToken[],
  kind: string,
  refusals: Refusals = plainRefusals(kind),
): BearerAuth {
  for (const { name, token } of tokens) {
    if (token.length < SHORT_BELOW)
      log.warn({ name }, `${kind} of under ${SHORT_BELOW} characters may be guessed`);
  }
  const known = tokens.map(({ name, token }) => ({ name, hash: sha256Hex(token) }));
  const wrongTokensOf = bucketsOf(perMinutes(WRONG_TOKENS_PER_MINUTE));

  return async (request, reply) => {
    const token = bearerToken(request);
    if (token !== undefined) {
      const [bucket, now] = [wrongTokensOf(addressOf(request)), steadyClock.now()];
      // Past the limit the right token is refused too, or guessing could go on.
      const seconds = Math.ceil(bucket.msUntil(1, now) / 1000);
      if (seconds > 0) {
        void reply.header('retry-after', seconds);
        throw refusals.tooMany(seconds);
      }
      // Hashes are of one length, and all are compared, so the time taken tells nothing of any token.
      const name = known.filter(({ hash }) => matchesHash(token, hash))[0]?.name;
      if (name !== undefined) return name;
      bucket.spend(now);
      request.log.warn({ address: request.ip }, `a token that is not ${kind} was refused`);
    }
    void reply.header('www-authenticate', 'Bearer');
    throw token ? refusals.wrong() : refusals.none();
  };
}
