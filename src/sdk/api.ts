import { bytesToHex, randomBytes } from '@noble/hashes/utils.js';
import type * as z from 'zod';
import {
  API,
  type CreateMatch,
  createMatchSchema,
  describeIssue,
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
import { FairgammonError } from './error.js';
import { RETRY, type RequestOptions, request } from './http.js';
import { noteTerms } from './noted-terms.js';

/** The files that a match releases when it ends. */
export type MatchFile = 'log' | 'record' | 'mat' | 'password';

const matchPath = (id: string, rest = ''): `/${string}` => `/matches/${encodeURIComponent(id)}${rest}`;

export function matchUrl(server: string, id: string, rest = ''): URL {
  return new URL(API + matchPath(id, rest), server);
}

/** With a member's token a program plays in that member's name, labelled as a bot. */
export interface Credentials {
  readonly memberToken?: string | undefined;
}

export interface Access extends Credentials {
  readonly server: string;
}

/** For a member's or an admin's token, or a service key. A seat's token may go in clear: it lasts for one match. */
export function requireSecureAddress(server: string): void {
  if (isSecureAddress(server)) return;
  const message = `A lasting token is not sent to ${server}, because plain HTTP would show it to the network. Use the site's https:// address, or http://127.0.0.1 on the server's own machine.`;
  throw new FairgammonError({ code: 'needs-https', message });
}

/** Asks any route, and checks the answer. In a browser the member's cookie goes along. */
export async function call<Value>(
  schema: z.ZodType<Value>,
  { server, memberToken }: Access,
  route: `${'GET' | 'POST' | 'DELETE'} /${string}`,
  options?: RequestOptions,
): Promise<Value> {
  if (memberToken) requireSecureAddress(server);
  const [method, path] = route.split(' ');
  const answer = await request(new URL(API + path, server), { method, token: memberToken, ...options });
  const { data, error } = schema.safeParse(await answer.json().catch(() => undefined));
  if (!error) return data;
  const message = `This version cannot read ${answer.url}: ${describeIssue(error)}.`;
  throw new FairgammonError({ code: 'malformed', message });
}

/** Reads a public route, and tries again if there is no answer. */
export function get<Value>(
  schema: z.ZodType<Value>,
  server: string,
  path: `/${string}`,
  retry = RETRY,
): Promise<Value> {
  return call(schema, { server }, `GET ${path}`, retry);
}

export async function getBytes(url: URL, options?: RequestOptions): Promise<Uint8Array> {
  return new Uint8Array(await (await request(url, { ...RETRY, ...options })).arrayBuffer());
}

export async function createMatch(
  server: string,
  options: CreateMatch,
  { memberToken }: Credentials = {},
): Promise<HostTicket> {
  const ticket = await call(hostTicketSchema, { server, memberToken }, 'POST /matches', { json: options });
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
  return call(ticketSchema, { server, memberToken }, `POST ${matchPath(id, '/join')}`, {
    ...RETRY,
    json: body,
  });
}

export async function getMatch(server: string, id: string): Promise<MatchSummary> {
  const summary = await get(matchSummarySchema, server, matchPath(id));
  noteTerms(id, summary);
  return summary;
}

/** Listed matches that wait for an opponent, or that can be watched. */
export async function listMatches(
  server: string,
  state: 'waiting' | 'playing' = 'waiting',
): Promise<MatchSummary[]> {
  const { matches } = await get(matchListSchema, server, `/matches?state=${state}`);
  for (const summary of matches) noteTerms(summary.id, summary);
  return matches;
}

export function getSite(server: string): Promise<Site> {
  return get(siteSchema, server, '/site');
}

export function getPublicKeys(server: string): Promise<PublicKeys> {
  return get(publicKeysSchema, server, '/keys');
}

export async function getMatchFile(server: string, id: string, file: MatchFile): Promise<string> {
  return (await request(matchUrl(server, id, `/${file}`), RETRY)).text();
}

/** With a seat's token, the download is noted in the match's timeline. */
export function getArchive(server: string, id: string, game: number, token?: string): Promise<Uint8Array> {
  return getBytes(matchUrl(server, id, `/games/${game}/archive`), { token });
}

/** Unchecked. Rejects with `not-now` for the second or two that an ended match takes to enter the log. */
export function getInclusion(server: string, id: string): Promise<Inclusion> {
  return call(inclusionSchema, { server }, `GET ${matchPath(id, '/inclusion')}`);
}

export async function getLogCheckpoint(server: string): Promise<SignedCheckpoint> {
  const text = async (name: string): Promise<string> =>
    (await request(new URL(`${API}/log/${name}`, server), RETRY)).text();
  return { key: (await text('key')).trim(), checkpoint: await text('checkpoint') };
}

export function getLogTile(server: string, tile: Tile, retry = RETRY): Promise<Uint8Array> {
  // A browser may still hold the tile of this name from a log that has been replaced.
  return getBytes(new URL(`${API}/log/${tilePath(tile)}`, server), { ...retry, cache: 'no-cache' });
}
