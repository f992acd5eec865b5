import { existsSync } from 'node:fs';
import { isIPv6 } from 'node:net';
import { ADMIN_API } from '../api/admin.js';
import { isLoopback } from '../game/protocol/index.js';
import { OperatorError } from '../platform/operator-error.js';
import { requireSecureAddress } from '../sdk/api.js';
import { ResponseError, request, requestJson } from '../sdk/http.js';
import { tokenPath } from '../server/admin/tokens.js';
import { type Config, readConfig } from '../server/config.js';
import { parseNamedTokens } from '../server/http/bearer-auth.js';
import { environment, readText } from './environment.js';

export interface Connection {
  readonly url?: string | undefined;
  readonly token?: string | undefined;
}

const EVERY_ADDRESS = ['0.0.0.0', '::'];

function localUrl({ HOST, PORT, TLS_CERT }: Config): string {
  const host = EVERY_ADDRESS.includes(HOST) ? '127.0.0.1' : HOST;
  return `${TLS_CERT ? 'https' : 'http'}://${isIPv6(host) ? `[${host}]` : host}:${PORT}`;
}

/** The token of the server that runs in this folder, if there is only one that it could be. */
function localToken(config: Config): string | undefined {
  if (!config.ADMIN_TOKENS) return existsSync(tokenPath(config)) ? readText(tokenPath(config)) : undefined;
  const [only, other] = parseNamedTokens('ADMIN_TOKENS', config.ADMIN_TOKENS);
  return other ? undefined : only?.token;
}

export class AdminClient {
  readonly #url: string;
  readonly #token: string;

  constructor({ url, token }: Connection) {
    const env = environment();
    this.#url = url ?? localUrl(readConfig(env));
    requireSecureAddress(this.#url);
    // A token that was not given is never sent to another machine.
    const isLocal = !url || isLoopback(new URL(url).hostname);
    const given = token || env.ADMIN_TOKEN || (isLocal ? localToken(readConfig(env)) : undefined);
    if (!given) throw new OperatorError('Give your admin token in ADMIN_TOKEN, or with --token.');
    this.#token = given.trim();
    if (/[^\x21-\x7e]/.test(this.#token))
      throw new OperatorError('An admin token has visible ASCII characters only, and no spaces.');
  }

  /** A request with a body, even an empty one, is a POST. */
  #ask<Answer>(
    send: (...args: Parameters<typeof request>) => Promise<Answer>,
    path: string,
    json?: object,
  ): Promise<Answer> {
    const options = { method: json ? 'POST' : 'GET', json, token: this.#token, isStreamed: true };
    return send(new URL(this.#url + ADMIN_API + path), options).catch((error) => {
      if (error instanceof ResponseError) throw error;
      throw new OperatorError(`${error.message} Is the server running? Name another with --url.`);
    });
  }

  json<Answer>(path: string, body?: object): Promise<Answer> {
    return this.#ask(requestJson<Answer>, path, body);
  }

  /** An answer as it arrives. */
  async *chunks(path: string, body?: object): AsyncGenerator<Uint8Array> {
    const response = await this.#ask(request, path, body);
    try {
      yield* response.body ?? [];
    } catch {
      throw new OperatorError(
        'The answer was cut off. Unless the server was stopped, its log has the cause.',
      );
    }
  }
}
