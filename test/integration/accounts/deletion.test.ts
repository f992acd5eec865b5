import { beforeAll, expect, test, vi } from 'vitest';
import { joinMatch, listMatches } from '../../../src/entry/client.js';
import { checkIn, getAppointment } from '../../../src/sdk/host.js';
import { clientInTest, serverInTest } from '../../support/installation.js';
import { describeOnNodes } from './nodes.js';
import {
  admin,
  holdTournament,
  invite,
  MATCH,
  newMember,
  PASSWORD,
  SETTINGS,
  seekTogether,
  Visitor,
} from './support.js';

const leave = (member) => member.ask('POST /me/deletion', { password: PASSWORD });
const chatOf = ({ view }) => view.notes.filter(({ type }) => type === 'chat').map(({ text }) => text);

test('a session that is read just before its member is deleted has ended', async () => {
  const { url, context } = await serverInTest(SETTINGS);
  const member = await newMember(url);
  // What such a request sees: a session, and then no member. A replica deletes no dependent rows.
  await context.database.withSession((session) =>
    session.query('SET session_replication_role = replica; DELETE FROM members'),
  );
  await expect(leave(member)).rejects.toMatchObject({ code: 'unauthorized' });
});

test('a long history loses its chat and its names in several steps, and the opponent keeps theirs', async () => {
  const { url, context } = await serverInTest(SETTINGS);
  const [leaver, other] = [await newMember(url), await newMember(url)];
  await invite(leaver, other);
  const { prisma, withSession } = context.database;
  await withSession((session) =>
    session.query(`
      INSERT INTO matches SELECT copy.* FROM matches, generate_series(1001, 1120) n,
        jsonb_populate_record(matches, jsonb_build_object('number', n, 'id', n, 'state', 'ended')) copy;
      INSERT INTO pairings SELECT copy.* FROM pairings, generate_series(1001, 1120) n,
        jsonb_populate_record(pairings, jsonb_build_object('id', n, 'match', n, 'state', 'ended')) copy;
      INSERT INTO entries (match, position, body) SELECT n, at, '{"type":"chat","at":0,"seat":"' || seat || '","text":"hello"}'
        FROM generate_series(1001, 1120) n, unnest('{white,black}'::text[]) WITH ORDINALITY AS seats (seat, at)`),
  );
  await leave(leaver);
  const lines = await prisma.entry.findMany({ where: { body: { contains: 'hello' } } });
  expect(lines.map(({ body }) => JSON.parse(body).seat)).toEqual(Array(120).fill('black'));
  expect(await prisma.pairing.count({ where: { whiteName: '…', blackName: other.me.name } })).toBe(121);
});

describeOnNodes((site) => {
  let ann, bob;
  beforeAll(async () => {
    if (site.here) [ann, bob] = [await newMember(site.there.url), await newMember(site.there.url)];
  });
  /** Accounts are deleted on one node, and all else happens on the other. */
  const connect = ({ id, token }) => clientInTest({ server: site.there.url, id, token });
  const newLeaver = () => newMember(site.here.url);

  test('the chat is gone from memory and from open pages, and the seat with it', async () => {
    const leaver = await newLeaver();
    const match = await invite(leaver, ann, { privateChat: false });
    const [white, black, watcher] = await Promise.all(
      [match.white, match.black, { id: match.id }].map(connect),
    );
    await white.chat('my address');
    await black.chat('thanks');
    await leave(leaver);
    await expect
      .poll(() => [chatOf(black), chatOf(watcher)], { timeout: 5000 })
      .toEqual([
        ['', 'thanks'],
        ['', 'thanks'],
      ]);
    expect(chatOf(await connect({ id: match.id }))).toEqual(['', 'thanks']);
    expect(white.view.connection).toBe('closed');
    await expect(connect(match.white)).rejects.toMatchObject({ code: 'signed-out' });
    expect((await ann.ask(`GET /matches/${match.id}`)).state).toBe('playing');
  });

  test('no match waits for an opponent any more, an adopted one included', async () => {
    const leaver = await newLeaver();
    const open = (host, listed) => host.ask('POST /matches', { ...MATCH, listed });
    const adopted = await open(new Visitor(site.here.url), true);
    await leaver.ask('POST /me/matches', { seats: [adopted] });
    const [own, anothers] = [
      [await open(leaver, true), await open(leaver, false), adopted],
      await open(ann, true),
    ];
    await connect({ id: own[0].id });
    await leave(leaver);
    expect((await listMatches(site.there.url)).map(({ id }) => id)).toEqual([anothers.id]);
    for (const { id, invite } of own) {
      expect(await ann.ask(`GET /matches/${id}`)).toMatchObject({ state: 'ended', winner: null });
      await expect(joinMatch(site.there.url, id, { name: 'Late', invite })).rejects.toThrow();
    }
  });

  test('whoever was paired with the member is let go, and no challenge or search is left', async () => {
    const [leaver, seeker] = [await newLeaver(), await newLeaver()];
    const [own, pooled] = await seekTogether(leaver, ann, { rated: true });
    await checkIn({ server: site.here.url, ...own });
    const { id } = await leaver.ask('POST /challenges', { ...MATCH, member: bob.me.number, rated: true });
    const { found: accepted } = await bob.ask(`POST /challenges/${id}/accept`);
    await ann.ask('POST /challenges', { ...MATCH, member: leaver.me.number });
    await seeker.ask('POST /pool', { ...MATCH, rated: true });
    await Promise.all([leave(leaver), leave(seeker)]);

    for (const paired of [pooled, accepted]) {
      const seat = { server: site.there.url, ...paired };
      await expect(checkIn(seat)).rejects.toMatchObject({ code: 'match-over' });
      expect(JSON.stringify(await getAppointment(seat))).not.toContain(`"${leaver.me.name}"`);
    }
    for (const member of [ann, bob]) expect(await member.ask('GET /challenges')).toEqual({ challenges: [] });
    expect(await ann.ask('POST /pool', { ...MATCH, rated: true })).toEqual({ found: null });
  });

  test("the member's reports go, and one about them stays without the name", async () => {
    const leaver = await newLeaver();
    const { id, white, black } = await invite(leaver, ann);
    for (const { token } of [white, black])
      await ann.ask(`POST /matches/${id}/report`, undefined, { authorization: `Bearer ${token}` });
    await leave(leaver);
    expect((await admin(site.there.url)('GET /reports')).reports).toMatchObject([
      { seat: 'black', match: { id, white: { name: '…' }, black: { name: ann.me.name } } },
    ]);
  });

  test('the member is out of every tournament, and a match that was called does not begin', async () => {
    const entrants = [await newLeaver(), await newLeaver(), await newLeaver()];
    const [coming, running] = [
      await holdTournament(site.there.url, entrants),
      await holdTournament(site.there.url, entrants, { rated: true }),
    ];
    const [leaver, opponent] = await running.start();
    await running.attend(leaver);
    await leave(leaver);
    for (const { view } of [coming, running])
      expect((await view()).entrants.filter(({ isOut }) => isOut)).toMatchObject([
        { member: leaver.me.number },
      ]);
    await running.attend(opponent);
    expect((await opponent.ask('GET /me/matches')).matches).toEqual([]);
  });

  test("an organiser's tournament is cancelled before the draw, and plays on after it", async () => {
    const coming = await holdTournament(site.here.url, [ann]);
    await leave(coming.organiser);
    expect(await coming.view()).toMatchObject({
      stage: 'cancelled',
      acts: [{ reason: expect.stringContaining('deleted') }],
    });

    const running = await holdTournament(site.here.url, [ann, bob, await newLeaver()]);
    await running.start();
    await running.organiser.ask(`POST ${running.path}/acts`, { type: 'paused', reason: 'lunch' });
    await leave(running.organiser);
    const { stage, isPaused, fixtures } = await running.view();
    expect([stage, isPaused, fixtures.some(({ call }) => call)]).toEqual(['running', false, true]);
  });

  test('a deletion that is sent twice, and fails halfway, is finished by any node', async () => {
    const leaver = await newLeaver();
    const [{ modules, database }, other] = [site.here.context, site.there.context];
    const tournament = await holdTournament(site.here.url, [leaver]);
    const withdrawal = vi
      .spyOn(
        modules.findLast(({ withdrawMember }) => withdrawMember),
        'withdrawMember',
      )
      .mockRejectedValue(new Error('died'));
    const answers = await Promise.all(
      [leave(leaver), leave(leaver)].map((asked) =>
        asked.then(
          () => 'done',
          ({ code }) => code,
        ),
      ),
    );
    withdrawal.mockRestore();
    expect(['done,done', 'done,unauthorized']).toContain(answers.sort().join());

    expect((await tournament.view()).entrants).toMatchObject([{ isOut: false }]);
    const where = { kind: 'deletion', subject: String(leaver.me.number) };
    await other.jobs.schedule(other.database.prisma, where.kind, [where.subject], 0);
    await expect.poll(() => database.prisma.job.count({ where })).toBe(0);
    expect((await tournament.view()).entrants).toMatchObject([{ isOut: true }]);
  });
});
