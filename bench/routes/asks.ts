// How each route of the OpenAPI document is asked. One that needs only its path needs no entry here.
import { createECDH } from 'node:crypto';
import { assertion, attestation, newPasskey } from '../../test/integration/accounts/authenticator.js';
import { PASSWORD, type Visitor } from '../../test/integration/accounts/support.js';
import { entryOf, playedMatch } from '../../test/integration/progress/support.js';
import { inParallel } from '../server/load.js';
import { DAY_MS, MATCH, PLAYERS, randomHex, Site } from './site.js';
import type { Request } from './visitor.js';

export interface Route {
  readonly operationId: string;
  readonly method: string;
  readonly path: string;
  readonly tags?: readonly string[];
  readonly parameters?: readonly { name: string; in: string; required?: boolean }[];
  readonly requestBody?: object;
}

/** What differs from the usual: the large member, or an admin or a host, asks about the largest things. */
interface Ask {
  readonly as?: Visitor;
  readonly params?: Record<string, string | number>;
  readonly query?: string;
  readonly body?: object;
}

/** Several are sent in rotation. */
type Asker = (site: Site) => Ask | Ask[] | Promise<Ask | Ask[]>;

/** By a parameter and the part of the path before it. */
const PARAMS: Record<string, (site: Site) => string | number> = {
  'matches/{id}': (site) => site.longMatch,
  'matches/{match}': (site) => site.longMatch,
  'games/{game}': () => 1,
  'members/{number}': (site) => site.member.me.number,
  'blocks/{number}': () => 900,
  'removed/{number}': () => 900,
  'ratings/{variant}': () => 'backgammon',
  'tournaments/{id}': (site) => site.tournaments.running,
  'clubs/{id}': (site) => site.club,
  'seasons/{season}': () => 1,
  'reports/{id}': () => 1,
  'pages/{name}': () => 'privacy',
};
const PARAM = /[^/]+\/\{(\w+)\}/g;

const [password, reason] = [PASSWORD, 'A benchmark'];
const GAME = { variant: 'backgammon', length: 1 };
const PAIRING = { white: { name: 'Ann' }, black: { name: 'Bob' }, ...GAME };
const TOURNAMENT = { name: 'Cup', format: 'swiss', variant: 'backgammon', lengths: [1] };

/** For what can be done only once, or costs less the second time. */
const many = (count: number, make: (index: number) => Ask | Promise<Ask>): Promise<Ask[]> =>
  inParallel(count, 1, async (index) => make(index));

let exchangeRounds = 0;

const guest: Asker = (site) => ({ as: site.guest() });
const finished: Asker = (site) => ({ params: { id: site.tournaments.finished } });
const played: Asker = () => ({ query: 'dice=sealed&state=ended' });

async function pairing({ host }: Site): Promise<{ id: string; seats: { white: { token: string } } }> {
  return host.ask('POST /pairings', PAIRING);
}

const seatOfPairing: Asker = async (site) => {
  const { id, seats } = await pairing(site);
  return { as: site.bearer(seats.white.token), params: { id } };
};

const challenges: Asker = (site) =>
  many(20, async (index) => ({
    params: await site.players[index].ask('POST /challenges', { member: site.member.me.number, ...GAME }),
  }));

const deliveries: Asker = async (site) => {
  const id = randomHex(8);
  await site.sql(`INSERT INTO deliveries (id, body, created_at) VALUES ('${id}', '{}', now())`);
  return { params: { id } };
};

async function invitation({ member, club }: Site): Promise<object> {
  return { invite: (await member.ask(`GET /clubs/${club}`)).invite };
}

async function ownClub(site: Site): Promise<{ as: Visitor; params: { id: string } }> {
  const as = await site.newMember();
  return { as, params: { id: await site.newClub(as) } };
}

async function weeklyEvent(site: Site): Promise<Ask> {
  const { as, params } = await ownClub(site);
  const { id } = await as.ask(`POST /clubs/${params.id}/events`, {
    ...TOURNAMENT,
    startsAt: Date.now() + DAY_MS,
    weekly: true,
  });
  return { as, params: { ...params, event: id, weekly: id } };
}

async function newPasskeyOf(site: Site, member: Visitor): Promise<{ passkey: object; body: object }> {
  const [passkey, options] = [newPasskey(), await member.ask('POST /me/passkeys/options', { password })];
  return { passkey, body: { label: 'Phone', response: attestation(passkey, options, site.url) } };
}

const endpoint = (site: Site): string => `${site.pushService}/${randomHex(8)}`;

const ASKS: Record<string, Asker> = {
  signUp: (site) =>
    many(300, () => ({ as: site.guest(), body: { name: `New ${BigInt(`0x${randomHex(6)}`)}`, password } })),
  signIn: (site) => ({ as: site.guest(), body: { name: site.member.me.name, password } }),
  async recover(site) {
    const { me, recoveryCodes } = await site.newLargeMember();
    return recoveryCodes.map((code) => ({ as: site.guest(), body: { name: me.name, code, password } }));
  },
  signOut: async (site) => ({ as: await site.newLargeMember() }),
  async revoke({ member }) {
    for (let count = 0; count < 5; count++) await member.program();
    const { tokens } = await member.ask('GET /me/account');
    return tokens.map(({ id }) => ({ params: { kind: 'tokens', id } }));
  },
  changePassword: async (site) => ({
    as: await site.newLargeMember(),
    body: { password, newPassword: password },
  }),
  renewRecoveryCodes: () => ({ body: { password } }),
  createMemberToken: async (site) => ({ as: await site.newLargeMember(), body: { password, label: 'Bot' } }),
  deleteAccount: async (site) => ({ as: await site.newLargeMember(), body: { password } }),
  beginPasskey: () => ({ body: { password } }),
  addPasskey: (site) => many(3, async () => ({ body: (await newPasskeyOf(site, site.member)).body })),
  async signInWithPasskey(site) {
    const member = await site.newMember();
    const { passkey, body } = await newPasskeyOf(site, member);
    await member.ask('POST /me/passkeys', body);
    return many(60, async () => {
      const options = await site.guest().ask('POST /session/passkey/options');
      return { as: site.guest(), body: { response: assertion(passkey, options, site.url) } };
    });
  },
  findMember: ({ member }) => ({ query: `name=${encodeURIComponent(member.me.name)}` }),
  adoptMatches: async (site) => {
    const seats = await inParallel(50, 1, () => site.guest().ask('POST /matches', MATCH));
    // The long ones take turns seat by seat, and so only the short one is answered within a round.
    return [1, 50].map((count) => ({
      body: { seats: seats.slice(0, count).map(({ id, token }) => ({ id, token })) },
    }));
  },
  getMySeat: async ({ member }) => ({ params: { id: (await member.ask('POST /matches', MATCH)).id } }),
  setVisibility: () => [true, false].map((hidden) => ({ body: { hidden } })),
  async exchangeProgress(site) {
    // The first round uses up the large account's limit for a minute.
    const as = exchangeRounds++ === 0 ? site.member : await site.newMember();
    const entry = entryOf(await playedMatch(2, { length: 5 }));
    return many(120, () => ({
      as,
      body: { member: as.me.number, cursor: null, entries: [{ ...entry, id: randomHex(12) }] },
    }));
  },
  subscribe: (site) =>
    many(600, () => {
      const keys = { p256dh: createECDH('prime256v1').generateKeys('base64url'), auth: 'a'.repeat(22) };
      return { as: site.guest(), body: { endpoint: endpoint(site), keys } };
    }),
  unsubscribe: (site) => ({ body: { endpoint: endpoint(site) } }),

  createMatch: (site) => ({ as: site.guest(), body: MATCH }),
  joinMatch: (site) =>
    many(60, async () => {
      const { id, invite } = await site.guest().ask('POST /matches', MATCH);
      return { as: site.guest(), params: { id }, body: { name: 'Bob', invite, token: randomHex(16) } };
    }),
  async reportMatch(site) {
    const { id, white } = await site.newMatch();
    return { as: site.bearer(white), params: { id } };
  },
  getStakes: () => ({ query: 'white=1&black=2&length=5' }),
  seekGame: (site) => many(500, () => ({ as: site.guest(), body: { ...GAME, token: randomHex(16) } })),
  leavePool: () => ({ body: {} }),
  challenge: () => ({ body: { member: 500, ...GAME } }),
  acceptChallenge: challenges,
  dropChallenge: challenges,
  createPairing: () => ({ body: PAIRING }),
  getPairing: async (site) => ({ params: { id: (await pairing(site)).id } }),
  cancelPairing: (site) => many(40, async () => ({ params: { id: (await pairing(site)).id } })),
  checkIn: seatOfPairing,
  getAppointment: seatOfPairing,

  createTournament: async (site) => ({ as: await site.newMember(), body: TOURNAMENT }),
  getTournament: guest,
  'get-tournament-evidence': finished,
  'get-tournament-matches': finished,
  seedPlayers: ({ tournaments }) =>
    many(2, (first) => ({
      params: { id: tournaments.open },
      body: { order: Array.from({ length: 64 }, (_, index) => first + index + 1) },
    })),
  async openCheckIn(site) {
    return { params: { id: await site.newTournament(site.member, { format: 'swiss' }, 0) } };
  },
  async startTournament(site) {
    const id = await site.newTournament(site.member, { format: 'swiss', waitMinutes: 600 });
    await site.checkIn(site.member, id);
    return { params: { id }, body: {} };
  },
  actInTournament: () => ({ body: { type: 'extended', fixture: 'R1-1', minutes: 1, reason } }),
  expectPlayers: async (site) => ({
    params: { id: await site.newTournament(site.member, { format: 'swiss' }, 0) },
    body: { text: Array.from({ length: PLAYERS }, (_, index) => `Listed Player ${index}`).join('\n') },
  }),
  async handPlaceBack(site) {
    const id = await site.newTournament(site.member, { format: 'swiss' }, 0);
    await site.guest().ask(`POST /tournaments/${id}/entries`, { name: 'Guest', token: randomHex() });
    return many(200, () => ({ params: { id }, body: { entrant: 1, token: randomHex(), reason } }));
  },
  async enterTournament(site) {
    const id = await site.newTournament(site.member, { format: 'swiss' }, 0);
    return site.players.map((as) => ({ as, params: { id }, body: {} }));
  },
  attendTournament: ({ players }) => players.map((as) => ({ as, body: { ready: false } })),
  leaveTournament: ({ players, tournaments }) =>
    players
      .toReversed()
      .slice(1, 100)
      .map((as) => ({ as, params: { id: tournaments.open }, body: {} })),
  getAgenda: ({ players: [as], tournaments }) => ({ as, params: { id: tournaments.league }, body: {} }),
  async getCalendar({ players, tournaments: { league: id } }) {
    const [as, path] = [players[1], `POST /tournaments/${id}`];
    const { matches } = await as.ask(`${path}/agenda`, {});
    for (const [index, { fixture, steps }] of matches.slice(0, 5).entries()) {
      if (steps.length > 0) continue;
      const time = Date.now() + (10 + index) * DAY_MS;
      const opponent = [fixture.white, fixture.black]
        .map((entrant) => players[entrant - 1])
        .find((one) => one !== as);
      await as.ask(`${path}/arrangements`, {
        fixture: fixture.id,
        move: { type: 'proposed', times: [time] },
      });
      await opponent?.ask(`${path}/arrangements`, { fixture: fixture.id, move: { type: 'accepted', time } });
    }
    return { as, params: { id }, body: {} };
  },
  listArrangements: ({ tournaments }) => ({ params: { id: tournaments.league } }),
  async arrangeMatch({ players: [as], tournaments: { league: id } }) {
    const { matches } = await as.ask(`POST /tournaments/${id}/agenda`, {});
    return many(120, (index) => {
      const move = { type: 'proposed', times: [Date.now() + DAY_MS + index * 3600_000] };
      return { as, params: { id }, body: { fixture: matches[index % matches.length].fixture.id, move } };
    });
  },

  becomeOrganiser: async ({ admin }) => ({
    body: { invite: (await admin.ask('POST /admin/organiser-links')).link.split('=').at(-1) },
  }),
  createClub: () => ({ body: { name: 'Another', timeZone: 'UTC' } }),
  changeClub: () => ({ body: { rules: 'Play fair. '.repeat(1800) } }),
  deleteClub: ownClub,
  previewClub: async (site) => ({ body: await invitation(site) }),
  joinClub: async (site) => ({ body: await invitation(site) }),
  leaveClub: async (site) => ({ as: await site.newMember() }),
  changeClubRole: () => ['organiser', 'member'].map((role) => ({ params: { number: 2 }, body: { role } })),
  createClubEvent: async (site) => ({ ...(await ownClub(site)), body: TOURNAMENT }),
  countClubEvent: ({ club }) => ({ params: { event: `${club}1` }, body: { counts: true } }),
  repeatClubEvent: weeklyEvent,
  stopClubWeekly: weeklyEvent,
  startSeason: async ({ member, club }) => ({
    body: { name: (await member.ask(`GET /clubs/${club}`)).seasons[0].name },
  }),
  closeSeason: ownClub,

  audit: played,
  async download({ admin, longMatch }) {
    return { params: { file: (await admin.ask(`GET /admin/matches/${longMatch}`)).files[0] } };
  },
  abort: (site) =>
    many(20, async () => ({ params: { match: (await site.newMatch()).id }, body: { reason } })),
  async dispute(site) {
    const record = await (await site.guest().send(`GET /matches/${site.longMatch}/record`)).arrayBuffer();
    return { body: { files: [{ name: 'match.json', base64: Buffer.from(record).toString('base64') }] } };
  },
  'review-player': async ({ longMatch, member }) => ({
    query: `seat=white&match=${(await member.ask(`GET /matches/${longMatch}`)).number}`,
  }),
  'change-member': () => ({ body: { organiser: true, reason } }),
  'reset-member': () => ({ body: { reason } }),
  'change-club': () => ({ body: { suspended: false, reason } }),
  'delete-club': async (site) => ({ params: (await ownClub(site)).params, body: { reason } }),
  'correct-rating': () => ({ body: { member: 1, variant: 'backgammon', points: 1, reason } }),
  'resend-delivery': deliveries,
  'drop-delivery': deliveries,
  'invite-member': () => ({ body: { note: reason } }),
  'withdraw-invitation': async ({ admin }) => ({
    params: { id: (await admin.ask('POST /admin/invitations', {})).id },
  }),
  'show-notice': () => ({ body: { text: reason } }),
  // One that is left on would refuse the matches of every later route.
  drain: () => ({ body: { on: false } }),
};

export function routesIn({ paths }: { paths: Record<string, Record<string, Route>> }): Route[] {
  return Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, route]) => ({ ...route, path, method: method.toUpperCase() })),
  );
}

/** The routes that need an entry in `ASKS` and have none, and the entries whose route is gone. */
export function mismatchesIn(routes: readonly Route[]): string[] {
  const needsEntry = ({ path, parameters = [], requestBody }: Route): boolean =>
    requestBody !== undefined ||
    parameters.some((parameter) => parameter.required && parameter.in !== 'path') ||
    [...path.matchAll(PARAM)].some(([param]) => !PARAMS[param]);
  return [
    ...routes
      .filter((route) => !route.operationId || (needsEntry(route) && !ASKS[route.operationId]))
      .map(
        ({ method, path, operationId }) => `${method} ${path} needs "${operationId}" in bench/routes/asks.ts`,
      ),
    ...Object.keys(ASKS)
      .filter((name) => !routes.some(({ operationId }) => operationId === name))
      .map((name) => `"${name}" in bench/routes/asks.ts is no route`),
  ];
}

export async function requestsFor(
  site: Site,
  { operationId, method, path, tags = [] }: Route,
): Promise<Request[]> {
  const usual = tags.includes('admin') ? site.admin : tags.includes('hosts') ? site.host : site.member;
  return [(await ASKS[operationId]?.(site)) ?? {}].flat().map(({ as = usual, params, query, body }: Ask) => ({
    method,
    path:
      path
        .replace(PARAM, (param, name) =>
          param.replace(`{${name}}`, String(params?.[name] ?? PARAMS[param]?.(site))),
        )
        .replace(/\{(\w+)\}/g, (_, name) => String(params?.[name])) + (query ? `?${query}` : ''),
    headers: Site.credentialsOf(as),
    body: body && JSON.stringify(body),
  }));
}
