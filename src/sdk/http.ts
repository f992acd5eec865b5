// The one HTTP client of the SDK, the pages and the command line. It is on the first screen, so it loads no schemas.
import ky, { type Options } from 'ky';
import type { WireError } from '../game/protocol/index.js';
import { FairgammonError } from './error.js';

/** Enough for a server that restarts. Only for requests that are safe to repeat. */
export const RETRY = { retries: 4 };
/** Also waits out a rate limit, for a command that asks more than a site allows in a minute. */
export const RETRY_PATIENTLY = { retries: 16 };

export interface RequestOptions extends Pick<Options, 'method' | 'json' | 'cache' | 'signal' | 'timeout'> {
  readonly token?: string | undefined;
  readonly headers?: Readonly<Record<string, string>>;
  readonly retries?: number;
  /** Resolves at the headers and has no time limit, for an answer that is long in the making. */
  readonly isStreamed?: boolean;
}

/** A page gives only a path. */
const siteOf = (url: URL | string): string => (url instanceof URL ? url.origin : location.origin);

/** An answer with a status of failure. */
export class ResponseError extends FairgammonError {
  readonly status: number;

  constructor(url: URL | string, status: number, body?: { error?: WireError }) {
    // A proxy in front of the server answers in its own words.
    const refusal = typeof body?.error?.code === 'string' ? body.error : undefined;
    const message = `${siteOf(url)} answered with status ${status}.`;
    super(refusal ?? { code: 'unreachable', message, retryable: status >= 500 });
    this.status = status;
  }
}

function shouldRetry({ error, retryCount }: { error: Error; retryCount: number }): boolean {
  if (retryCount > RETRY.retries) return error instanceof ResponseError && error.code === 'rate-limited';
  return !(error instanceof ResponseError) || error.retryable;
}

const delay = (retry: number): number => (retry > RETRY.retries ? 10_000 : 100 * 2 ** retry);

/** Rejects with a `FairgammonError`: the server's own, or `unreachable`. */
export async function request(url: URL | string, options: RequestOptions = {}): Promise<Response> {
  const { token, headers, retries = 0, isStreamed, ...rest } = options;
  if (token && /[^ -~]/.test(token.trim()))
    throw new FairgammonError({
      code: 'malformed',
      message: 'A token has only ASCII characters. Copy it again.',
    });
  try {
    return await ky(url, {
      timeout: !isStreamed && 15_000,
      ...rest,
      headers: { ...headers, ...(token && { authorization: `Bearer ${token}` }) },
      retry: { limit: retries, methods: ['get', 'post'], shouldRetry, delay },
      // The body is read here, so that one which stalls or breaks off is timed and retried like no answer at all.
      async fetch(input, init) {
        const response = await fetch(input, init);
        if (!response.ok)
          throw new ResponseError(url, response.status, await response.json().catch(() => undefined));
        if (!isStreamed) await response.clone().arrayBuffer();
        return response;
      },
    });
  } catch (error) {
    throw error instanceof ResponseError ? error : noAnswer(url);
  }
}

/** For an answer that is taken on trust. */
export async function requestJson<Value>(url: URL | string, options?: RequestOptions): Promise<Value> {
  return (await request(url, options)).json().catch(() => {
    const message = `The answer of ${url} is cut off, or is not that of a Fairgammon server.`;
    throw new FairgammonError({ code: 'unreachable', message, retryable: true });
  });
}

function noAnswer(url: URL | string): FairgammonError {
  const message = `No answer from ${siteOf(url)}.`;
  return new FairgammonError({ code: 'unreachable', message, retryable: true });
}
