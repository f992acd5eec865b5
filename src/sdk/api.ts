import { bytesToHex, randomBytes } from '@noble/hashes/utils.js';
import pRetry from 'p-retry';
import * as z from 'zod';
import {
  API,
  type CreateMatch,
  createMatchSchema,
  describeIssue,
  errorSchema,
  type HostTicket,
  hostTicketSchema,
  isSecureAddress,
  type JoinMatch,
  type MatchSummary,
  matchListSchema,
  matchSummarySchema,
  type PublicKeys,
  publicKeysSchema,
  type Site,
  siteSchema,
  type Ticket,
  ticketSchema,
} from '../game/protocol/index.js';
import {
  type Inclusion,
  inclusionSchema,
  type SignedCheckpoint,
} from '../game/record/public-log/inclusion.js';
import { type Tile, tilePath } from '../game/record/public-log/tiles.js';
import { rulesOf } from '../game/rules/index.js';
import { noteTerms } from './agreements.js';
import { FairgammonError, isRetryable } from './error.js';

const REQUEST_TIMEOUT_MS = 15_000;
const failureSchema = z.object({ error: errorSchema });

/** The files that a match releases when it ends. */
export type MatchFile = 'log' | 'record' | 'mat' | 'password';

export function matchUrl(server: string, id: string, rest = ''): URL {
  return new URL(`${API}/matches/${encodeURIComponent(id)}${rest}`, server);
}

/** With its whole body, so that a link that breaks in the middle is no answer either. */
async function fetchWhole(url: URL, init: RequestInit): Promise<Response> {
  const response = await fetch(url, { signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS), ...init });
  await response.clone().arrayBuffer();
  return response;
}

async function request(url: URL, init: RequestInit = {}): Promise<Response> {
  const response = await fetchWhole(url, init).catch(() => {
    throw new FairgammonError({
      code: 'unreachable',
      message: `No answer from ${url.origin}.`,
      retryable: true,
    });
  });
  if (response.ok) return response;
  // A proxy in front of the server answers in its own words.
  const failure = failureSchema.safeParse(await response.json().catch(() => undefined)).data;
  const message = `${url.origin} answered with status ${response.status}.`;
  throw new FairgammonError(
    failure?.error ?? { code: 'unreachable', message, retryable: response.status >= 500 },
  );
}

/** For requests that are safe to repeat. */
export function requestAgain(url: URL, init?: RequestInit): Promise<Response> {
  return pRetry(() => request(url, init), {
    retries: 4,
    minTimeout: 200,
    shouldRetry: ({ error }) => isRetryable(error),
  });
}

/** With a member's token a program plays in that member's name, labelled as a bot. */
export interface Credentials {
  readonly memberToken?: string | undefined;
}

export interface Access extends Credentials {
  readonly server: string;
}

/** For a member's token or a service key. A seat's token may go in clear: it lasts for one match. */
export function requireSecureAddress(server: string): void {
  if (isSecureAddress(server)) return;
  const message = `A lasting token is not sent to ${server}, because plain HTTP would show it to the network. Use the site's https:// address.`;
  throw new FairgammonError({ code: 'needs-https', message });
}

/** A request with a JSON body, if there is one. */
function sending({ server, memberToken }: Access, method: string, body?: object): RequestInit {
  if (memberToken) requireSecureAddress(server);
  const headers = {
    ...(body && { 'content-type': 'application/json' }),
    ...(memberToken && { authorization: `Bearer ${memberToken}` }),
  };
  return { method, headers, body: body && JSON.stringify(body) };
}

/** Any route, asked once. In a browser the member's cookie goes along. */
export async function call<Value>(
  schema: z.ZodType<Value>,
  access: Access,
  route: `${'GET' | 'POST' | 'DELETE'} /${string}`,
  body?: object,
): Promise<Value> {
  const [method = '', path] = route.split(' ');
  return read(schema, request(new URL(API + path, access.server), sending(access, method, body)));
}

export async function read<Value>(schema: z.ZodType<Value>, response: Promise<Response>): Promise<Value> {
  const answer = await response;
  const { data, error } = schema.safeParse(await answer.json().catch(() => undefined));
  if (!error) return data;
  const message = `This version cannot read ${answer.url}: ${describeIssue(error)}.`;
  throw new FairgammonError({ code: 'malformed', message, retryable: false });
}

export async function createMatch(
  server: string,
  options: CreateMatch,
  { memberToken }: Credentials = {},
): Promise<HostTicket> {
  const ticket = await call(hostTicketSchema, { server, memberToken }, 'POST /matches', options);
  const asked = createMatchSchema.parse(options);
  noteTerms(ticket.id, { ...asked, cube: asked.cube ?? rulesOf(asked.variant).cubeByDefault, rated: false });
  return ticket;
}

export async function joinMatch(
  server: string,
  id: string,
  options: JoinMatch,
  { memberToken }: Credentials = {},
): Promise<Ticket> {
  const body = { ...options, token: options.token ?? bytesToHex(randomBytes(24)) };
  return read(
    ticketSchema,
    requestAgain(matchUrl(server, id, '/join'), sending({ server, memberToken }, 'POST', body)),
  );
}

export async function getMatch(server: string, id: string): Promise<MatchSummary> {
  const summary = await read(matchSummarySchema, requestAgain(matchUrl(server, id)));
  noteTerms(id, summary);
  return summary;
}

/** Listed matches that wait for an opponent, or that can be watched. */
export async function listMatches(
  server: string,
  state: 'waiting' | 'playing' = 'waiting',
): Promise<MatchSummary[]> {
  const { matches } = await read(
    matchListSchema,
    requestAgain(new URL(`${API}/matches?state=${state}`, server)),
  );
  for (const summary of matches) noteTerms(summary.id, summary);
  return matches;
}

export function getSite(server: string): Promise<Site> {
  return read(siteSchema, requestAgain(new URL(`${API}/site`, server)));
}

export function getPublicKeys(server: string): Promise<PublicKeys> {
  return read(publicKeysSchema, requestAgain(new URL(`${API}/keys`, server)));
}

export async function getMatchFile(server: string, id: string, file: MatchFile): Promise<string> {
  return (await requestAgain(matchUrl(server, id, `/${file}`))).text();
}

/** With a seat's token, the download is noted in the match's timeline. */
export async function getArchive(
  server: string,
  id: string,
  game: number,
  token?: string,
): Promise<Uint8Array> {
  const headers: HeadersInit = token ? { authorization: `Bearer ${token}` } : {};
  const response = await requestAgain(matchUrl(server, id, `/games/${game}/archive`), { headers });
  return new Uint8Array(await response.arrayBuffer());
}

/** Unchecked. Rejects with `not-now` for the second or two that an ended match takes to enter the log. */
export function getInclusion(server: string, id: string): Promise<Inclusion> {
  return read(inclusionSchema, request(matchUrl(server, id, '/inclusion')));
}

export async function getLogCheckpoint(server: string): Promise<SignedCheckpoint> {
  const text = async (name: string): Promise<string> =>
    (await requestAgain(new URL(`${API}/log/${name}`, server))).text();
  return { key: (await text('key')).trim(), checkpoint: await text('checkpoint') };
}

export async function getLogTile(server: string, tile: Tile): Promise<Uint8Array> {
  // A browser may still hold the tile of this name from a log that has been replaced.
  const response = await requestAgain(new URL(`${API}/log/${tilePath(tile)}`, server), { cache: 'no-cache' });
  return new Uint8Array(await response.arrayBuffer());
}
