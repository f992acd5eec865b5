// What must hold by every way to a table. `here` and `there` are two nodes where PostgreSQL is at hand.
import { expect, test } from 'vitest';
import { checkIn, getAppointment } from '../../../src/sdk/host.js';
import { reportOn } from '../../support/evidence.js';
import { clientInTest } from '../../support/installation.js';
import { follow } from '../../support/news.js';
import { startGame } from '../../support/players.js';
import { describeOnNodes } from '../accounts/nodes.js';
import { admin, beat, invite, meet, signUp, sitDown, Visitor } from '../accounts/support.js';

describeOnNodes((site) => {
  let count = 0;
  const here = () => signUp(site.here.url, `Here ${++count}`);
  const there = () => signUp(site.there.url, `There ${++count}`);
  const guest = () => new Visitor(site.there.url);
  /** A length of its own keeps each test's seekers apart. */
  const game = (length, rated = false) => ({ variant: 'long-nardy', length, rated });
  const seek = async (visitor, wish, token?) => (await visitor.ask('POST /pool', { ...wish, token })).found;
  const codeOf = (asked) =>
    asked.then(
      () => 'done',
      ({ code }) => code,
    );
  const seatOf = (found, { url } = site.here) => ({ server: url, ...found });
  const openTables = async () => (await guest().ask('GET /matches')).matches.map(({ id }) => id);

  async function acceptedChallenge(one, other, rated = true) {
    const { id } = await one.ask('POST /challenges', { member: other.me.number, ...game(1, rated) });
    const { found } = await other.ask(`POST /challenges/${id}/accept`);
    const { challenges } = await one.ask('GET /challenges');
    return [challenges.find((open) => open.id === id).found, found];
  }

  test('a suspension closes at once whatever the member had open', async () => {
    const [rude, other] = [await here(), await there()];
    const table = await rude.ask('POST /matches', { name: 'typed', ...game(2), listed: true });
    const [, accepted] = await acceptedChallenge(rude, other);
    await checkIn(seatOf(accepted, site.there));
    await seek(rude, game(3));
    await admin(site.there.url)(`POST /members/${rude.me.number}`, { suspended: true, reason: 'abuse' });

    expect(await openTables()).not.toContain(table.id);
    expect(await codeOf(guest().ask(`POST /matches/${table.id}/join`, { name: 'Guest' }))).not.toBe('done');
    expect((await other.ask('GET /challenges')).challenges).toEqual([]);
    expect(await codeOf(checkIn(seatOf(accepted)))).toBe('match-over');
    expect(await seek(other, game(3))).toBeNull();
  });

  test('so does a suspension of one who made the table as a guest', async () => {
    const host = await here();
    const { id, token } = await guest().ask('POST /matches', { name: 'Guest', ...game(2), listed: true });
    await host.ask('POST /me/matches', { seats: [{ id, token }] });
    await admin(site.there.url)(`POST /members/${host.me.number}`, { suspended: true, reason: 'abuse' });
    expect(await openTables()).not.toContain(id);
  });

  test.each([0, 1])('a block by player %i ends a challenge that was accepted', async (blocker) => {
    const players = [await here(), await there()];
    const seats = await acceptedChallenge(...players);
    await checkIn(seatOf(seats[0]));
    await players[blocker].ask(`POST /me/blocks/${players[1 - blocker].me.number}`);
    expect(await codeOf(checkIn(seatOf(seats[1], site.there)))).toBe('match-over');
  });

  test('a block ends an invitation that was accepted, unless its first game is under way', async () => {
    const [host, friend] = [await here(), await there()];
    const [accepted, begun] = [await invite(host, friend), await invite(host, friend)];
    const [white, black] = await Promise.all(
      [begun.white, begun.black].map((ticket) => clientInTest({ server: site.here.url, ...ticket })),
    );
    await startGame({ white, black });
    await friend.ask(`POST /me/blocks/${host.me.number}`);
    const stateOf = async ({ white }) => (await host.ask(`GET /matches/${white.id}`)).state;
    expect([await stateOf(accepted), await stateOf(begun)]).toEqual(['ended', 'playing']);
  });

  test('backing out of a rated match is one result in the match, its check, the profile, the pairing and the rating', async () => {
    const [winner, loser] = [await here(), await there()];
    const paired = await acceptedChallenge(winner, loser);
    const table = await sitDown(site.here.url, paired);
    const news = await follow(site.there.url, [`match:${table.id}`]);
    await table.black.resignMatch();
    const { state } = await table.white.until((view) => view.state.stage === 'ended');
    expect.soft((await reportOn(site.here.url, table)).match.result).toEqual(state.result);
    const { timeline } = await admin(site.here.url)(`GET /matches/${state.terms.number}`);
    expect(timeline.map(({ text }) => text)).toContain('the match ends (walkover): white wins, 0-0');
    table.close();

    const told = { winner: 'white', endReason: 'walkover' };
    expect(state.result).toEqual({ winner: 'white', reason: 'walkover' });
    expect(await loser.ask(`GET /matches/${table.id}`)).toMatchObject(told);
    expect((await loser.ask(`GET /members/${loser.me.number}/matches`)).matches).toMatchObject([told]);
    await expect
      .poll(async () => (await getAppointment(seatOf(paired[1]))).result)
      .toMatchObject(state.result);
    const ratings = async () => (await loser.ask(`GET /members/${winner.me.number}/ratings`)).ratings;
    do await news.hears(`match:${table.id}`);
    while ((await ratings()).length === 0);
    expect(await ratings()).toMatchObject([{ won: 1 }]);
  });

  test('backing out costs nothing between two who met in the queue unrated', async () => {
    const [one, other] = [await here(), await there()];
    await seek(one, game(4));
    const black = await seek(other, game(4));
    const table = await sitDown(site.here.url, [await seek(one, game(4)), black]);
    await table.black.resignMatch();
    table.close();
    expect(await one.ask(`GET /matches/${table.id}`)).toMatchObject({ winner: null, endReason: 'cancelled' });
  });

  test('a member plays one rated match at a time, and the queue leads back to it', async () => {
    const [busy, ...others] = [await here(), await there(), await there(), await there()];
    const pairings = [];
    for (const other of others) pairings.push(await acceptedChallenge(busy, other));
    for (const [own] of pairings) await checkIn(seatOf(own));
    const matches = await Promise.all(
      pairings.map(([, other], at) => checkIn(seatOf(other, at % 2 ? site.here : site.there))),
    );
    expect(matches.filter(Boolean)).toHaveLength(1);

    const [[running], [waiting, opponent]] = [matches.findIndex(Boolean), matches.indexOf(null)].map(
      (at) => pairings[at],
    );
    expect(await codeOf(checkIn(seatOf(waiting)))).toBe('already-playing');
    expect(await seek(busy, game(5, true))).toMatchObject({ pairing: running.pairing, isForOtherWish: true });
    await busy.ask('POST /pool/leave', {});
    const id = matches.find(Boolean);
    expect((await getAppointment(seatOf(running))).match).toBe(id);

    await (await clientInTest({ server: site.here.url, id, token: running.token })).resignMatch();
    await checkIn(seatOf(waiting));
    expect(await checkIn(seatOf(opponent))).toEqual(expect.any(String));
  });

  test('a seeker hears of an opponent and of their refusal, and can go on seeking', async () => {
    const [seeker, token, other] = [new Visitor(site.here.url), 's'.repeat(32), await there()];
    expect(await seek(seeker, game(6), token)).toBeNull();
    const news = await follow(site.here.url, [{ topic: 'queue', token }]);
    await seek(other, game(6));
    await news.hears('queue');
    const found = await seek(seeker, game(6), token);
    await other.ask('POST /pool/leave', {});
    await news.hears('queue');
    expect(await getAppointment(seatOf(found))).toMatchObject({
      isArranged: false,
      result: { winner: null },
    });
    expect(await seek(seeker, game(6), token)).toBeNull();
    expect((await seeker.ask('GET /pool')).waiting).toContainEqual({ ...game(6), count: 1 });
  });

  test('a guest who signs in while seeking does not meet themselves', async () => {
    const [token, member] = ['i'.repeat(32), await here()];
    await seek(guest(), game(10), token);
    expect(await seek(member, game(10), token)).toBeNull();
    expect((await member.ask('GET /pool')).waiting).toContainEqual({ ...game(10), count: 1 });
  });

  test('of two devices that seek different games, the later goes on', async () => {
    const member = await here();
    const again = (length) => codeOf(seek(member, { ...game(length), isRepeat: true }));
    await seek(member, game(11));
    await seek(member, game(12));
    expect([await again(11), await again(12)]).toEqual(['not-now', 'done']);
  });

  test('a rematch seats the players as they are now: renamed, signed up or blocked', async () => {
    const [host, adopter] = [await here(), await there()];
    const tickets = await invite(host, guest());
    const come = (ticket) => clientInTest({ server: site.here.url, ...ticket });
    const players = [await come(tickets.white), await come(tickets.black)];
    await players[0].resignMatch();
    await players[0].finished();
    await admin(site.there.url)(`POST /members/${host.me.number}`, { name: 'Renamed', reason: 'rude' });
    await adopter.ask('POST /me/matches', { seats: [{ id: tickets.id, token: tickets.black.token }] });

    await adopter.ask(`POST /me/blocks/${host.me.number}`);
    expect.soft(await codeOf(players[0].offerRematch())).toBe('blocked');
    await adopter.ask(`DELETE /me/blocks/${host.me.number}`);
    for (const player of players) await player.offerRematch();
    const { id } = players[1].view.notes.find(({ type }) => type === 'rematch-created');
    expect((await come({ id, token: tickets.black.token })).view.state).toMatchObject({
      white: { name: adopter.me.name },
      black: { name: 'Renamed' },
      members: { white: adopter.me.number, black: host.me.number },
    });
  });

  test('the queue takes an open table, and one who declines leaves it standing', async () => {
    const open = (terms = {}) =>
      guest().ask('POST /matches', { name: 'Host', ...game(7), listed: true, ...terms });
    const seeker = await here();
    for (const unfit of [{ listed: false }, { dice: 'classic' }, { privateChat: false }, { bot: true }])
      await open(unfit);
    const gone = await clientInTest({ server: site.there.url, ...(await open()) });
    const watcher = await clientInTest({ server: site.here.url, id: gone.view.state.terms.id });
    gone.close();
    await watcher.until(({ notes }) => notes.some(({ type }) => type === 'disconnected'));
    expect(await seek(seeker, game(7))).toBeNull();

    const ticket = await open({ clock: 'fast' });
    const host = await clientInTest({ server: site.there.url, ...ticket });
    expect(await getAppointment(seatOf(await seek(seeker, game(7))))).toMatchObject({
      clock: 'fast',
      match: null,
    });
    expect(await codeOf(guest().ask(`POST /matches/${ticket.id}/join`, { name: 'Late' }))).toBe('match-full');
    await seeker.ask('POST /pool/leave', {});
    expect(await openTables()).toContain(ticket.id);

    const found = await seek(seeker, game(7));
    expect(await checkIn(seatOf(found))).toBe(ticket.id);
    await clientInTest({ server: site.here.url, id: ticket.id, token: found.token });
    expect((await host.until(({ state }) => state.black)).state.members).toEqual({ black: seeker.me.number });
  });

  test('of many who join at once, one gets the seat, and may ask again', async () => {
    const { id, invite } = await guest().ask('POST /matches', { name: 'Host', ...game(8) });
    const join = (at) =>
      new Visitor([site.here, site.there][at % 2].url).ask(`POST /matches/${id}/join`, {
        name: `Guest ${at}`,
        invite,
        token: `${at}`.repeat(32),
      });
    const answers = await Promise.all([0, 1, 2, 3].map((at) => codeOf(join(at))));
    expect(answers.toSorted()).toEqual(['done', 'match-full', 'match-full', 'match-full']);
    expect(await join(answers.indexOf('done'))).toMatchObject({ id, seat: 'black' });
  });

  test('a challenge that is accepted and withdrawn at once leaves nothing waiting', async () => {
    const [one, other] = [await here(), await there()];
    for (let round = 0; round < 20; round++) {
      const { id } = await one.ask('POST /challenges', { member: other.me.number, ...game(1) });
      const asked = [other.ask(`POST /challenges/${id}/accept`), one.ask(`DELETE /challenges/${id}`)];
      const [accepted, withdrawn] = await Promise.all(asked.map(codeOf));
      expect([['done', 'challenge-gone'].includes(accepted), withdrawn]).toEqual([true, 'done']);
    }
    const where = { whiteMember: one.me.number, state: { not: 'ended' } };
    expect(await site.here.context.database.prisma.pairing.count({ where })).toBe(0);
  });

  test('every way to a table leaves a pairing with exactly one result, and the same terms by default', async () => {
    const [one, other] = [await here(), await there()];
    const ticket = await one.ask('POST /matches', { name: 'typed', ...game(1) });
    const joined = await other.ask(`POST /matches/${ticket.id}/join`, {
      name: 'typed',
      invite: ticket.invite,
    });
    const players = await Promise.all(
      [ticket, joined].map((seat) => clientInTest({ server: site.here.url, ...seat })),
    );
    await players[0].resignMatch();
    for (const player of players) await player.offerRematch();
    const { notes } = await players[0].until((view) =>
      view.notes.some(({ type }) => type === 'rematch-created'),
    );
    await (
      await clientInTest({ server: site.there.url, id: notes.find(({ id }) => id).id, token: joined.token })
    ).resignMatch();
    await beat(one, other, game(1));
    await seek(one, game(9));
    const black = await seek(other, game(9));
    const table = await sitDown(site.here.url, [await seek(one, game(9)), black]);
    await table.white.resignMatch();
    table.close();

    const { pairing } = site.here.context.database.prisma;
    const where = { OR: [{ whiteMember: one.me.number }, { blackMember: one.me.number }] };
    const same = {
      dice: 'sealed',
      privateChat: true,
      clock: 'standard',
      state: 'ended',
      result: { match: expect.any(String) },
    };
    await expect
      .poll(() => pairing.findMany({ where, orderBy: { number: 'asc' }, include: { result: true } }))
      .toMatchObject(['invitation', 'rematch', 'challenge', 'queue'].map((owner) => ({ owner, ...same })));
  });

  test("a member's own news reaches only them", async () => {
    const [one, other, third] = [await here(), await there(), await there()];
    const [news, stranger] = await Promise.all([
      follow(site.there.url, ['me'], other),
      follow(site.there.url, ['me', `member:${other.me.number}`, 'lobby'], third),
    ]);
    (await meet(one, other)).close();
    await news.hears('me');
    await expect.poll(() => stranger.heard).toContain('lobby');
    expect(new Set(stranger.heard)).toEqual(new Set(['lobby']));
  });
});
