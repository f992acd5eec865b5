import { tmpdir } from 'node:os';
import { expect, test } from 'vitest';
import { retentionMs } from '../../../src/api/retention.js';
import { tokenInLink } from '../../../src/api/sign-up-invitations.js';
import { oldInvitations } from '../../../src/server/accounts/invitations.js';
import { recoverMembers } from '../../../src/server/accounts/recovery.js';
import { callCli } from '../../support/call-cli.js';
import { describeOnNodes } from './nodes.js';
import { ADMIN_TOKEN, admin, invite, PASSWORD, Visitor } from './support.js';

const signUp = ({ url }, name, link = '', password = PASSWORD) =>
  new Visitor(url).ask('POST /members', { name, password, invitation: tokenInLink(link) });

describeOnNodes(
  (site) => {
    const make = (body = {}) => admin(site.here.url)('POST /invitations', body);
    const command = (...words) =>
      callCli(tmpdir(), ['admin', ...words, '--url', site.here.url, '--token', ADMIN_TOKEN]);

    test('an invitation makes one account, even from two tabs, and a lost answer can be repeated', async () => {
      const { stdout: link } = await command('invite', '--note', 'For Ann');
      // The log is kept for good, and the note is not.
      expect((await command('log')).stdout).toMatch(/invite-member .*\{"days":7\}/);
      const names = ['Ann', 'Bea'];
      const tabs = await Promise.allSettled([
        signUp(site.here, names[0], link),
        signUp(site.there, names[1], link),
      ]);
      const won = tabs.findIndex(({ status }) => status === 'fulfilled');
      expect(tabs[1 - won].reason.message).toContain('has been used');
      expect(await signUp(site.there, names[won], link)).toEqual(tabs[won].value);
      await expect(signUp(site.here, names[won], link, 'another password')).rejects.toThrow('has been used');
      expect((await command('invitations')).stdout).toMatch(new RegExp(`used .*For Ann .*${names[won]}`));
      expect(await command('withdraw-invitation', '1')).toMatchObject({
        status: 2,
        stderr: expect.stringContaining('already signed up'),
      });

      const second = await make();
      await expect(signUp(site.here, names[won], second.link, 'another password')).rejects.toThrow(
        'name-taken',
      );
      await signUp(site.here, names[1 - won], `${second.link}.`);
    });

    test('one that does not work says why, and guests play without', async () => {
      const { prisma } = site.here.context.database;
      const [withdrawn, expired, restored] = [await make(), await make(), await make({ days: 90 })];
      for (const _ of [1, 2])
        expect((await command('withdraw-invitation', `${withdrawn.id}`)).status).toBe(0);
      await prisma.signUpInvitation.update({
        where: { id: expired.id },
        data: { until: new Date(Date.now() - 1000) },
      });
      for (const [link, cause] of [
        ['', 'takes an invitation'],
        [restored.link.slice(0, -1), 'link is whole'],
        [withdrawn.link, 'was withdrawn'],
        [expired.link, 'has run out'],
      ])
        await expect(signUp(site.there, 'Cy', link)).rejects.toThrow(cause);
      for (const days of [0, 91, 1.5]) await expect(make({ days })).rejects.toThrow('malformed');
      expect((await invite(new Visitor(site.here.url), new Visitor(site.there.url))).black.seat).toBe(
        'black',
      );

      expect(await oldInvitations(prisma)(Date.now() + retentionMs('signUpInvitation'), 10)).toEqual({
        count: 1,
      });
      await recoverMembers(prisma, { history: true, sealingKey: false });
      await expect(signUp(site.there, 'Cy', restored.link)).rejects.toThrow('was withdrawn');
    });

    test("an organiser's link lets one person sign up, as an organiser", async () => {
      const { link } = await admin(site.here.url)('POST /organiser-links');
      const secretary = new Visitor(site.there.url);
      const body = { name: 'Secretary', password: PASSWORD, invitation: tokenInLink(link) };
      expect((await secretary.ask('POST /members', body)).me.organiser).toBe(true);
      await secretary.ask('POST /me/organiser', { invite: tokenInLink(link) });
      await expect(signUp(site.there, 'Treasurer', link)).rejects.toThrow('has been used');
      expect((await command('invitations')).stdout).toMatch(/used .*An organiser .*Secretary/);
    });

    test("an invited member becomes an organiser by an organiser's link, and not by another invitation", async () => {
      const [ask, member] = [admin(site.here.url), new Visitor(site.there.url)];
      const tokenOf = async (route, body?) => tokenInLink((await ask(route, body)).link);
      const invitation = await tokenOf('POST /invitations', {});
      await member.ask('POST /members', { name: 'Steward', password: PASSWORD, invitation });
      const use = (invite) => member.ask('POST /me/organiser', { invite });
      await expect(use(await tokenOf('POST /invitations', {}))).rejects.toThrow('wrong-invite');
      await use(await tokenOf('POST /organiser-links'));
      expect((await member.ask('GET /session')).me.organiser).toBe(true);
    });
  },
  {},
  { SIGN_UP: 'invited' },
);
