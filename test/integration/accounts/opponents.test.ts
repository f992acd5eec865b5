import { expect, test } from 'vitest';
import { NOTED_EVERY_MS, ONLINE_MS } from '../../../src/server/profiles/presence.js';
import { TICK_MS } from '../../../src/server/site/news-socket.js';
import { ManualClock } from '../../support/clock.js';
import { follow } from '../../support/news.js';
import { describeOnNodes } from './nodes.js';
import { admin, beat, invite, newMember, PASSWORD, Visitor } from './support.js';

const clock = new ManualClock();
const listOf = async (member) => (await member.ask('GET /me/opponents')).opponents;
const onlineOf = async (member) => (await listOf(member)).map(({ online }) => online);

describeOnNodes(
  (site) => {
    /** Two who have played, each with a node of their own. */
    async function rivals(terms) {
      const [ann, bob] = [await newMember(site.here.url), await newMember(site.here.url)];
      await beat(ann, bob, terms);
      return { ann, bob: Object.assign(bob, { server: site.there.url }) };
    }
    const pageOf = (member, topic) => follow(member.server, [topic], member);
    const rowOf = ({ me }) =>
      site.here.context.database.prisma.presence.findUnique({ where: { member: me.number } });

    /** All that a page has been told, once news that is sent after it has arrived. */
    async function toldSoFar(page, { me }) {
      site.there.context.news.publish([`member:${me.number}`]);
      await expect.poll(() => page.heard).toContain('me');
      return page.heard.splice(0).filter((topic) => topic !== 'me');
    }

    test('the list has each opponent once, the latest first, on terms that a challenge takes', async () => {
      const { ann, bob } = await rivals();
      const cid = await newMember(site.here.url);
      await beat(cid, ann);
      const terms = { variant: 'long-nardy', length: 5, rated: false, clock: 'none', cube: true };
      await beat(bob, ann, terms);
      await invite(ann, new Visitor(site.here.url));
      await invite(ann, await newMember(site.here.url));

      const [first, ...rest] = await listOf(ann);
      expect(first).toEqual({ number: bob.me.number, name: bob.me.name, online: false, terms });
      expect(rest).toMatchObject([{ name: cid.me.name, terms: { rated: true } }]);
      await ann.ask('POST /challenges', { member: first.number, ...first.terms });
      expect((await bob.ask('GET /challenges')).challenges).toMatchObject([terms]);
    });

    test('an opponent is seen to come and go, at one write a minute', async () => {
      const { ann, bob } = await rivals();
      const [watching, open] = [await pageOf(ann, 'opponents'), await pageOf(bob, 'me')];
      await clock.advance(TICK_MS);
      await watching.hears('opponents');
      expect(await onlineOf(ann)).toEqual([true]);

      const noted = await rowOf(bob);
      await clock.advance(2 * TICK_MS);
      expect(await rowOf(bob)).toEqual(noted);
      await live(NOTED_EVERY_MS);
      expect((await rowOf(bob)).until).toBeGreaterThan(noted.until);
      expect(watching.heard).toEqual([]);

      open.socket.terminate();
      await live(ONLINE_MS);
      await watching.hears('opponents');
      expect(await onlineOf(ann)).toEqual([false]);
    });

    test('nothing is told or kept of a member who hides', async () => {
      const { ann, bob } = await rivals();
      const watching = await follow(ann.server, ['opponents', 'me'], ann);
      const offline = await listOf(ann);
      await bob.ask('POST /me/visibility', { hidden: true });
      await pageOf(bob, 'me');
      await clock.advance(TICK_MS);
      await bob.ask(`POST /me/blocks/${(await newMember(site.here.url)).me.number}`);
      expect(await toldSoFar(watching, ann)).toEqual([]);
      expect(await listOf(ann)).toEqual(offline);
      expect(await bob.ask('GET /me/data')).toMatchObject({
        presence: { hidden: true, until: null },
        recentOpponents: [{ name: ann.me.name }],
      });

      for (const hidden of [false, true]) {
        await bob.ask('POST /me/visibility', { hidden });
        await watching.hears('opponents');
        expect(await onlineOf(ann)).toEqual([!hidden]);
      }
    });

    test('a blocked, suspended or deleted member leaves the list at once', async () => {
      const { ann, bob } = await rivals();
      const watching = await follow(ann.server, ['opponents', 'me'], ann);
      const lengthAfter = async (change) => {
        await change;
        await watching.hears('opponents');
        return (await listOf(ann)).length;
      };
      const suspend = (suspended) =>
        admin(site.there.url)(`POST /members/${bob.me.number}`, { suspended, reason: 'a test' });

      expect(await lengthAfter(bob.ask(`POST /me/blocks/${ann.me.number}`))).toBe(0);
      expect(await listOf(bob)).toEqual([]);
      await pageOf(bob, 'me');
      await clock.advance(TICK_MS);
      expect(await toldSoFar(watching, ann)).toEqual([]);
      expect(await lengthAfter(bob.ask(`DELETE /me/blocks/${ann.me.number}`))).toBe(1);
      expect(await lengthAfter(suspend(true))).toBe(0);
      expect(await lengthAfter(suspend(false))).toBe(1);
      expect(await rowOf(bob)).not.toBeNull();
      expect(await lengthAfter(bob.ask('POST /me/deletion', { password: PASSWORD }))).toBe(0);
      expect(await rowOf(bob)).toBeNull();
    });
  },
  { clock },
);

/** Lets time pass in steps, between which the sockets answer their pings. */
async function live(ms) {
  for (let passed = 0; passed <= ms; passed += TICK_MS) await clock.advance(TICK_MS);
}
