// Fills a site with the largest of everything that its routes are asked about.
import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { sha256Hex } from '../../src/game/dice/index.js';
import { bySeat } from '../../src/game/rules/index.js';
import { ADMIN_TOKEN, signUp, Visitor } from '../../test/integration/accounts/support.js';
import { entryOf, playedMatch } from '../../test/integration/progress/support.js';
import { fairgammon, sitAt } from '../server/drivers/fairgammon.js';
import { inParallel, Play } from '../server/load.js';
import { makeScript, type Script } from '../server/scripts.js';
import type { Child } from './child.js';

export const SERVICE_KEY = 'key-of-the-benchmark-0123456789';
export const PLAYERS = 256;
export const MATCH = { name: 'Ann', variant: 'backgammon', length: 1 };
export const DAY_MS = 24 * 3600_000;
const MEMBERS = 1000;
const MATCHES_OF_ACCOUNT = 1020;
const CLUB_EVENTS = 50;

export const randomHex = (bytes = 32): string => randomBytes(bytes).toString('hex');

type Filled = Pick<Site, 'longMatch' | 'tournaments' | 'club'> & { name: string };

export class Site {
  readonly url: string;
  readonly port: number;
  /** The origin that stands in for the browsers' push services. */
  readonly pushService: string;
  readonly admin: Visitor;
  readonly host: Visitor;
  /** The programs of the members 1 to 256, who enter every tournament. */
  readonly players: Visitor[];
  /** Has a long history, runs the tournaments and owns the club. */
  member!: Visitor;
  /** The id of a finished match to 25 points. */
  longMatch = '';
  tournaments = { open: '', running: '', finished: '', league: '' };
  club = '';
  readonly #server: Child;

  constructor(server: Child, pushService: string) {
    this.pushService = pushService;
    this.#server = server;
    this.url = server.greeting;
    this.port = Number(new URL(this.url).port);
    this.admin = this.bearer(ADMIN_TOKEN);
    this.host = this.bearer(SERVICE_KEY);
    this.players = Array.from({ length: PLAYERS }, (_, index) => this.bearer(`fgm_${index + 1}`));
  }

  sql(sql: string): Promise<void> {
    return this.#server.ask({ sql });
  }

  guest(): Visitor {
    return new Visitor(this.url);
  }

  bearer(token: string): Visitor {
    return new Visitor(this.url, { authorization: `Bearer ${token}` });
  }

  async fill(): Promise<Filled> {
    const tokens = this.players.map((_, index) => `('${sha256Hex(`fgm_${index + 1}`)}', ${index + 1})`);
    await signUp(this.url, 'Player 1');
    await this.sql(`
      INSERT INTO members (name, password_hash, created_at)
        SELECT 'Player ' || n, password_hash, now() FROM members, generate_series(2, ${MEMBERS}) n ORDER BY n;
      INSERT INTO member_secrets (hash, member, kind, created_at) SELECT *, 'token', now() FROM (VALUES ${tokens}) AS made;
      INSERT INTO ratings SELECT number, 'backgammon', 1200 + random() * 600, 100, 0, 20, 10, false, 1, true FROM members`);
    this.member = await this.newLargeMember();
    await this.#keepProgress();

    const league = { endsAt: Date.now() + 30 * DAY_MS, divisions: 8 };
    this.tournaments = {
      finished: await this.#drawn({ format: 'knockout' }),
      running: await this.#drawn({ format: 'knockout', consolation: true, waitMinutes: 600 }),
      league: await this.#drawn({ format: 'league', league }),
      open: await this.newTournament(this.member, { format: 'swiss' }, PLAYERS - 1),
    };
    const long = await makeScript(0, 25);
    const play = new Play(await fairgammon(this.port, long), long);
    // No faster than `COMMANDS_PER_SECOND` allows.
    while (play.hasMore) await Promise.all([play.step(), sleep(10)]);
    play.room.close();
    this.longMatch = play.room.path?.split('/').at(-1) ?? '';

    await this.#playOut(this.tournaments.finished, await makeScript(1, 1));
    this.club = await this.newClub(this.member);
    await this.sql(`
      INSERT INTO rating_entries (place, body) SELECT match, json_build_object('type', 'result', 'match', md5(body), 'ending', body::json)
        FROM (SELECT row_number() OVER () AS match, body FROM entries WHERE seq IS NOT NULL LIMIT 1000) AS events;
      INSERT INTO reports (match, seat, created_at) SELECT number, 'white', now() FROM matches ORDER BY number LIMIT 60;
      ANALYZE; CHECKPOINT`);
    const { longMatch, tournaments, club } = this;
    return { name: this.member.me.name, longMatch, tournaments, club };
  }

  /** For a copy of a site that was filled before. */
  async resume({ name, ...ids }: Filled): Promise<void> {
    const member = this.guest();
    Object.assign(this, ids, { member: Object.assign(member, await member.signIn(name)) });
  }

  /** Rows as rated matches leave them, without the events. */
  async newLargeMember(): Promise<Visitor> {
    const member = await this.newMember();
    const { number } = member.me;
    const own = `FROM matches WHERE white_member = ${number}`;
    await this.sql(`
      INSERT INTO matches (id, created_at, variant, dice, length, cube, clock, listed, rated, white_token_hash, sealed_password,
          state, white_name, black_name, white_bot, white_member, black_member, winner, end_reason, ended_at)
        SELECT md5(random()::text), now() - interval '1 day', 'backgammon', 'live', 5, true, 'standard', true, true, '', '', 'ended',
          'White', 'Black', false, ${number}, 1 + n % ${MEMBERS}, 'white', 'score', now() - interval '1 day'
        FROM generate_series(1, ${MATCHES_OF_ACCOUNT}) n;
      INSERT INTO dice_tallies SELECT number, 'white', array_fill(1, '{36}'), '{4,1,0,0,0}', '{4.2,0.7,0.1,0.02,0.004}', 1 ${own};
      INSERT INTO entries (match, position, body) SELECT number, 1, '{"type":"chat","at":0,"seat":"white","text":"Good luck"}' ${own};
      INSERT INTO pairings (id, owner, state, created_at, opens_at, check_in_by, variant, length, dice, cube, clock, private_chat,
          white_name, white_bot, black_bot, white_member, black_member, match, white_token_hash)
        SELECT id, 'queue', 'ended', now(), now(), now(), variant, 5, dice, true, clock, true, 'White', false, false, ${number}, black_member, id, id ${own};
      INSERT INTO rating_points SELECT ${number}, variant, number, 0, 1500, 100, number, 1 ${own};
      INSERT INTO ratings VALUES (${number}, 'backgammon', 1900, 50, 0, 1020, 1020, false, 1, true)`);
    return member;
  }

  newMember(): Promise<Visitor> {
    return signUp(this.url, `Member ${BigInt(`0x${randomHex(6)}`)}`);
  }

  async newTournament(organiser: Visitor, terms: object, entrants = PLAYERS): Promise<string> {
    const usual = { name: 'Open', variant: 'backgammon', lengths: [1], breakSeconds: 0, clock: 'relaxed' };
    const { id } = await organiser.ask('POST /tournaments', { ...usual, ...terms });
    for (const player of this.players.slice(0, entrants))
      await player.ask(`POST /tournaments/${id}/entries`, {});
    return id;
  }

  async checkIn(organiser: Visitor, id: string): Promise<void> {
    await organiser.ask(`POST /tournaments/${id}/check-in`);
    for (const player of this.players)
      await player.ask(`POST /tournaments/${id}/attend`, { randomness: randomHex() });
  }

  /** Nearly full, with a season of events of 64 players each. */
  async newClub(owner: Visitor): Promise<string> {
    const { id } = await owner.ask('POST /clubs', { name: randomHex(8), timeZone: 'UTC', isPublic: true });
    await this.sql(`
      INSERT INTO club_members SELECT '${id}', n, 'member', now() FROM generate_series(1, ${MEMBERS - 10}) n;
      WITH events AS (
        INSERT INTO tournaments (id, created_at, name, organiser, listed, stage, sealed_secret)
          SELECT '${id}' || n, now(), 'Week ' || n, 1, true, 'finished', '' FROM generate_series(1, ${CLUB_EVENTS}) n RETURNING id, number
      ), held AS (INSERT INTO club_events (tournament, club, format) SELECT id, '${id}', 'swiss' FROM events)
      INSERT INTO club_scores SELECT id, 1 + (number * 7 + n) % 300, n, n % 5 FROM events, generate_series(1, 64) n`);
    return id;
  }

  /** A guest's match that both have joined. */
  async newMatch(): Promise<{ id: string; white: string; black: string }> {
    const { id, invite, token } = await this.guest().ask('POST /matches', MATCH);
    const black = await this.guest().ask(`POST /matches/${id}/join`, { name: 'Bob', invite });
    return { id, white: token, black: black.token };
  }

  /** The headers with which a visitor is recognised. */
  static credentialsOf({ cookie, headers }: Visitor): Record<string, string> {
    return { cookie, ...headers };
  }

  async #keepProgress(): Promise<void> {
    const entry = entryOf(await playedMatch(1, { length: 5 }));
    for (let page = 0; page < 10; page++) {
      const entries = Array.from({ length: 100 }, () => ({ ...entry, id: randomHex(12) }));
      await this.member.ask('POST /me/progress', { member: this.member.me.number, cursor: null, entries });
    }
  }

  async #drawn(terms: object): Promise<string> {
    const id = await this.newTournament(this.member, terms);
    if ('league' in terms) await this.member.ask(`POST /tournaments/${id}/check-in`);
    else await this.checkIn(this.member, id);
    await this.member.ask(`POST /tournaments/${id}/start`);
    return id;
  }

  /** Every match is really played, so that the evidence has its true size. */
  async #playOut(id: string, script: Script): Promise<void> {
    const played = new Set<string>();
    const attend = (entrant: number) => this.players[entrant - 1].ask(`POST /tournaments/${id}/attend`, {});
    for (;;) {
      await sleep(200);
      const view = await this.guest().ask(`GET /tournaments/${id}`);
      if (view.stage === 'finished') return;
      const called = view.fixtures.filter((fixture) => fixture.call && !played.has(fixture.id));
      await inParallel(called.length, 32, async (index) => {
        const fixture = called[index];
        played.add(fixture.id);
        const seats = bySeat((seat) => fixture[seat]);
        const [white, black] = [(await attend(seats.white)).next, (await attend(seats.black)).next];
        const room = await sitAt(this.port, { id: black.match, token: white.token }, black);
        await new Play(room, script).runTo(script.actions.length);
        room.close();
      });
    }
  }
}
