import { beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { CLOSE } from '../../../src/game/protocol/index.js';
import { checkIn } from '../../../src/sdk/host.js';
import { isConnected, rematchOf } from '../../../src/sdk/view.js';
import { clientInTest } from '../../support/installation.js';
import { rawSocket, ticketsFor } from '../../support/players.js';
import { describeOnNodes } from './nodes.js';
import {
  anotherDevice,
  holdTournament,
  invite,
  MATCH,
  meet,
  newMember,
  PASSWORD,
  seekTogether,
} from './support.js';

const SIGNED_OUT = { code: 'signed-out' };

async function endSession(keeper, lost) {
  const { sessions } = await lost.ask('GET /me/account');
  await keeper.ask(`DELETE /me/sessions/${sessions.find(({ isThis }) => isThis).id}`);
}

describeOnNodes((site) => {
  let opponent;
  beforeAll(async () => {
    opponent = site.here && (await newMember(site.here.url));
  });
  /** Accounts are changed on one node, and matches are played on the other. */
  const connect = ({ id, token }) => clientInTest({ server: site.there.url, id, token });

  async function seatedSocket({ id, token }) {
    const socket = await rawSocket(site.there.url, id);
    onTestFinished(() => socket.socket.terminate());
    expect(await socket.ask({ type: 'hello', token, after: 0 })).toMatchObject({ type: 'welcome' });
    return socket;
  }

  test.each([
    ['is ended from another device', endSession],
    ['signs out', (_, lost) => lost.ask('DELETE /session')],
    [
      'ends with a new password',
      (keeper) => keeper.ask('POST /me/password', { password: PASSWORD, newPassword: 'another one' }),
    ],
    [
      'ends with a recovery',
      (keeper) =>
        keeper.ask('POST /session/recovery', {
          name: keeper.me.name,
          code: keeper.recoveryCodes[0],
          password: 'another one',
        }),
    ],
  ])('a device whose session %s loses its rated seat, and the other device plays on', async (_, end) => {
    const keeper = await newMember(site.here.url);
    const lost = await anotherDevice(keeper);
    const table = await meet(lost, opponent);
    await table.white.until(({ state }) => state.dice?.commitments.white);
    table.white.close();
    onTestFinished(table.close);
    const { id, black } = table;
    const [token] = table.tokens;
    const socket = await seatedSocket({ id, token });

    await end(keeper, lost);
    expect(await socket.closed).toBe(CLOSE.refused);
    expect(socket.frames.at(-1)).toMatchObject({ type: 'refused', error: SIGNED_OUT });
    await black.until((view) => !isConnected(view, 'white'));
    for (const { url } of [site.here, site.there])
      await expect(clientInTest({ server: url, id, token })).rejects.toMatchObject(SIGNED_OUT);
    const report = lost.ask(`POST /matches/${id}/report`, undefined, { authorization: `Bearer ${token}` });
    await expect(report).rejects.toMatchObject(SIGNED_OUT);

    // The dice of the running game come along with the key, as they do by a seat link.
    const seat = await keeper.ask(`GET /me/matches/${id}/seat`);
    const white = await clientInTest({ server: site.there.url, ...seat, key: table.white.secretKey });
    await white.chat('it is me again');
    await white.resignMatch();
    expect((await black.until(({ state }) => state.stage === 'ended')).alarm).toBeNull();
  });

  test('a revoked program loses its seat, and the devices that stay signed in keep theirs', async () => {
    const member = await newMember(site.here.url);
    const [program, spare] = [await member.program(), await anotherDevice(member)];
    const [own, its] = [(await invite(member, opponent)).white, (await invite(opponent, program)).black];
    await spare.ask(`GET /me/matches/${own.id}/seat`);
    const [person, bot] = [await seatedSocket(own), await seatedSocket(its)];
    await endSession(member, spare);
    expect(await bot.ask({ type: 'chat', id: '1', text: 'beep' })).toMatchObject({ ack: '1' });

    const { tokens } = await member.ask('GET /me/account');
    await member.ask(`DELETE /me/tokens/${tokens[0].id}`);
    expect(await bot.closed).toBe(CLOSE.refused);
    await expect(connect(its)).rejects.toMatchObject(SIGNED_OUT);
    expect(await person.ask({ type: 'chat', id: '1', text: 'hello' })).toMatchObject({ ack: '1' });
  });

  test('a command is refused even before the news of the sign-out has come', async () => {
    const member = await newMember(site.here.url);
    const { id, white } = await invite(member, opponent);
    const seated = await connect(white);
    vi.spyOn(await site.there.context.rooms.get(id), 'recheck').mockResolvedValue();
    await member.ask('DELETE /session');
    await expect(seated.resignMatch()).rejects.toMatchObject(SIGNED_OUT);
    expect((await opponent.ask(`GET /matches/${id}`)).state).toBe('playing');
  });

  test('the seat is lost in a pairing, a tournament and a rematch too', async () => {
    const [keeper, third] = [await newMember(site.here.url), await newMember(site.here.url)];
    const lost = await anotherDevice(keeper);
    const [paired] = await seekTogether(lost, opponent);
    const match = await invite(lost, opponent);
    const [white, black] = [await connect(match.white), await connect(match.black)];
    await white.resignMatch();
    await Promise.all([white.offerRematch(), black.offerRematch()]);
    const rematch = rematchOf(await white.until(rematchOf));
    const fourth = await newMember(site.here.url);
    const tournament = await holdTournament(site.here.url, [lost, opponent, third, fourth]);
    await tournament.start();
    for (const member of [opponent, third, fourth]) await tournament.attend(member);
    const { next } = await tournament.attend(lost);

    await endSession(keeper, lost);
    await expect(checkIn({ server: site.there.url, ...paired })).rejects.toMatchObject(SIGNED_OUT);
    await expect(connect({ id: rematch, token: match.white.token })).rejects.toMatchObject(SIGNED_OUT);
    await expect(connect({ id: next.match, token: next.token })).rejects.toMatchObject(SIGNED_OUT);
    const { found } = await keeper.ask('POST /pool', MATCH);
    expect(await checkIn({ server: site.there.url, ...found })).toBeNull();
    const { token } = (await tournament.attend(keeper)).next;
    expect((await connect({ id: next.match, token })).view.seat).toBe(next.seat);
  });

  test('a token from before devices were noted works until any session of its member ends', async () => {
    const member = await newMember(site.here.url);
    const other = await anotherDevice(member);
    const { id, white } = await invite(member, opponent);
    await site.here.context.database.prisma.keptSeat.updateMany({
      where: { member: member.me.number },
      data: { device: null },
    });
    expect((await other.ask(`GET /me/matches/${id}/seat`)).token).toBe(white.token);
    const socket = await seatedSocket(white);
    await endSession(member, other);
    expect(await socket.closed).toBe(CLOSE.refused);
    expect((await connect(await member.ask(`GET /me/matches/${id}/seat`))).view.seat).toBe('white');
  });

  test('a void token gives no way back through another account', async () => {
    const [member, other] = [await newMember(site.here.url), await newMember(site.here.url)];
    const { white } = await invite(member, opponent);
    await member.ask('DELETE /session');
    const { id } = await opponent.ask('POST /matches', { ...MATCH, listed: true });
    await other.ask(`POST /matches/${id}/join`, { name: 'x', token: white.token });
    await other.ask('POST /me/matches', { seats: [white] });
    for (const match of [id, white.id])
      await expect(other.ask(`GET /me/matches/${match}/seat`)).rejects.toThrow('wrong-token');
  });

  test("a guest's seat is adopted once, and then ends with the session that adopted it", async () => {
    const { id, white, black } = await ticketsFor(site.here.url, { dice: 'mixed' });
    const seated = await connect(white);
    await seated.chat('mine');
    const [first, second] = [await newMember(site.here.url), await newMember(site.here.url)];
    for (const member of [first, first, second]) await member.ask('POST /me/matches', { seats: [white] });
    expect((await first.ask('GET /me/data')).chat).toMatchObject([{ text: 'mine' }]);
    expect(await second.ask('GET /me/data')).toMatchObject({ matches: [], chat: [] });
    await second.ask('POST /me/deletion', { password: PASSWORD });
    expect((await connect(black)).view.notes).toContainEqual(expect.objectContaining({ text: 'mine' }));

    await first.ask('DELETE /session');
    await expect.poll(() => seated.view.connection).toBe('closed');
    await first.signIn(first.me.name);
    expect((await connect(await first.ask(`GET /me/matches/${id}/seat`))).view.seat).toBe('white');
    await first.ask('POST /me/deletion', { password: PASSWORD });
    const third = await newMember(site.here.url);
    await third.ask('POST /me/matches', { seats: [white] });
    expect((await third.ask('GET /me/matches')).matches).toEqual([]);
  });

  test('of two members who adopt a seat at once, one has it', async () => {
    const { white } = await ticketsFor(site.here.url);
    const both = [await newMember(site.here.url), await newMember(site.there.url)];
    await Promise.all(both.map((member) => member.ask('POST /me/matches', { seats: [white] })));
    const lists = await Promise.all(both.map((member) => member.ask('GET /me/matches')));
    expect(lists.flatMap(({ matches }) => matches)).toHaveLength(1);
  });
});
