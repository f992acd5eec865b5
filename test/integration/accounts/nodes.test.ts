// What is done to an account on one node holds on the other, and what is sent to both happens once.
import { expect, test } from 'vitest';
import { getMatchFile } from '../../../src/entry/client.js';
import { clientInTest } from '../../support/installation.js';
import { describeOnNodes } from './nodes.js';
import { admin, holdTournament, invite, newMember, PASSWORD, signUp, Visitor } from './support.js';

describeOnNodes((site) => {
  const change = ({ me }, body) => admin(site.here.url)(`POST /members/${me.number}`, body);
  const connect = ({ id, token }) => clientInTest({ server: site.there.url, id, token });

  /** One browser sends a body to each node at once. Gives the outcomes in order. */
  async function twice(browser, route, one, other = one) {
    const twin = Object.assign(new Visitor(site.there.url), {
      address: browser.address,
      cookies: browser.cookies,
    });
    const answers = await Promise.allSettled([browser.ask(route, one), twin.ask(route, other)]);
    return answers.map(({ reason }) => reason?.code ?? 'done');
  }

  test('a recovery code that is sent twice is spent once, and sets one password', async () => {
    const { me, recoveryCodes } = await newMember(site.here.url);
    const browser = new Visitor(site.here.url);
    const body = (index, password) => ({ name: me.name, code: recoveryCodes[index], password });
    const route = 'POST /session/recovery';
    expect(await twice(browser, route, body(0, 'the same one'))).toEqual(['done', 'done']);
    const passwords = ['the first one', 'the second one'];
    const outcomes = await twice(browser, route, ...passwords.map((password) => body(1, password)));
    expect(outcomes.toSorted()).toEqual(['done', 'wrong-password']);
    await browser.signIn(me.name, passwords[outcomes.indexOf('done')]);
    expect((await browser.ask('GET /me/account')).recoveryCodesLeft).toBe(6);
  });

  test('a change of password can be sent twice, and of two different ones only one is made', async () => {
    const member = await newMember(site.here.url);
    const [route, body] = ['POST /me/password', { password: PASSWORD, newPassword: 'the same one' }];
    await expect(member.ask(route, { password: 'wrong', newPassword: PASSWORD })).rejects.toThrow('wrong-');
    expect(await twice(member, route, body)).toEqual(['done', 'done']);
    await member.ask(route, body);
    const passwords = ['the first one', 'the second one'];
    const bodies = passwords.map((newPassword) => ({ password: body.newPassword, newPassword }));
    const outcomes = await twice(member, route, ...bodies);
    expect(outcomes.toSorted()).toEqual(['done', 'wrong-password']);
    await member.signIn(member.me.name, passwords[outcomes.indexOf('done')]);
  });

  test('new recovery codes that are asked for twice leave one set, and a deletion is done once', async () => {
    const [member, body] = [await newMember(site.here.url), { password: PASSWORD }];
    expect(await twice(member, 'POST /me/recovery-codes', body)).toEqual(['done', 'done']);
    expect((await member.ask('GET /me/account')).recoveryCodesLeft).toBe(8);
    expect((await twice(member, 'POST /me/deletion', body)).sort()).toEqual(['done', 'unauthorized']);
    await expect(member.signIn(member.me.name)).rejects.toThrow('no-such-member');
  });

  test('a silenced member cannot chat in an adopted match, and each measure keeps its reason', async () => {
    const member = await newMember(site.here.url);
    await change(member, { silenced: true, reason: 'insults' });
    await change(member, { silenced: true, suspended: true, reason: 'threats' });
    expect((await member.ask('GET /session')).me).toMatchObject({
      silencedFor: 'insults',
      suspendedFor: 'threats',
    });
    await change(member, { suspended: false, reason: 'time served' });
    const match = await invite(new Visitor(site.there.url), new Visitor(site.there.url));
    const white = await connect(match.white);
    await white.chat('as a guest');
    await member.ask('POST /me/matches', { seats: [match.white] });
    await expect(white.chat('as a member')).rejects.toThrow('You cannot chat: insults');
    await change(member, { silenced: false, reason: 'apologised' });
    await white.chat('thanks');
  });

  test("a member's new name is wherever their matches are shown, and the signed record keeps the old one", async () => {
    const [member, guest] = [await signUp(site.there.url, 'Coarse Word'), new Visitor(site.there.url)];
    const [ended, running] = [
      await invite(member, guest, { listed: true }),
      await invite(member, guest, { listed: true }),
    ];
    await (await connect(ended.white)).resignMatch();
    const tournament = await holdTournament(site.there.url, [member]);
    await change(tournament.organiser, { name: 'Host', reason: 'the name' });
    await change(member, { name: 'Polite Person', reason: 'the name' });
    expect(await tournament.view()).toMatchObject({
      organiser: { name: 'Host' },
      entrants: [{ name: 'Polite Person' }],
    });

    const inConsole = admin(site.there.url);
    const lists = await Promise.all([
      guest.ask('GET /matches?state=playing'),
      guest.ask(`GET /members/${member.me.number}/matches`),
      member.ask('GET /me/matches'),
      ...['polite person', 'Polite', 'Coarse Word'].map((name) => inConsole(`GET /matches?player=${name}`)),
    ]);
    const own = lists.map(({ matches }) => matches.filter(({ white }) => white.member === member.me.number));
    expect(own.map(({ length }) => length)).toEqual([1, 1, 2, 2, 2, 2]);
    const summaries = [
      ...own.flat(),
      await guest.ask(`GET /matches/${running.id}`),
      (await inConsole(`GET /matches/${running.id}`)).match,
    ];
    expect(new Set(summaries.map(({ white }) => white.name))).toEqual(new Set(['Polite Person']));
    expect(await (await fetch(`${site.there.url}/m/${running.id}`)).text()).toContain('Polite Person');

    expect(await getMatchFile(site.there.url, ended.id, 'record')).toContain('Coarse Word');
    const match = ended.white.number;
    await admin(site.here.url)(`GET /matches/${match}`);
    const { verdict } = await site.here.context.database.prisma.audit.findUnique({ where: { match } });
    expect(verdict).toBe('consistent');
  });
});
