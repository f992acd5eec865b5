import { randomBytes } from 'node:crypto';
import { expect, test } from 'vitest';
import { sha256Hex } from '../../../src/game/dice/index.js';
import { pushModule } from '../../../src/server/push/index.js';
import { LAPSE_MS, MOST_OF_RECIPIENT } from '../../../src/server/push/subscriptions.js';
import { anotherDevice, newMember, PASSWORD } from '../accounts/support.js';
import { callingSite } from './support.js';

const site = callingSite();
const newToken = () => randomBytes(16).toString('hex');
const guestWith = (token) => `guest:${sha256Hex(token)}`;
const reaches = (recipient) => site.context.push.reaches(recipient);
const stored = (where) => site.context.database.prisma.pushSubscription.count({ where });

async function call(recipient, from = { name: 'Ann' }) {
  await site.context.push.call({ recipient, reason: 'friendCame', about: newToken(), from, path: '/' });
  await site.pass(0);
}

test.each([
  [404, 1, false],
  [410, 1, false],
  [403, 1, true],
  [429, 3, true],
  [503, 3, true],
])(
  'after the answer %i it has asked %i time(s), and the subscription stands: %s',
  async (status, requests, stands) => {
    const token = newToken();
    const device = await site.holding(token);
    device.answer = [status];
    await call(guestWith(token));
    for (const ms of [5000, 30_000, 60_000]) await site.pass(ms);
    expect([device.requests, await reaches(guestWith(token))]).toEqual([requests, stands]);
  },
);

test('a service that does not answer is given up after ten seconds, and asked again', async () => {
  const token = newToken();
  const device = await site.holding(token);
  device.answer = null;
  const called = call(guestWith(token));
  await expect.poll(() => device.requests).toBe(1);
  device.answer = [201];
  await site.clock.advance(10_000);
  await called;
  await site.pass(5000);
  expect([device.requests, device.messages.length]).toEqual([2, 1]);
});

test('a redirect is not followed', async () => {
  const token = newToken();
  const [device, other] = [await site.holding(token), await site.holding(newToken())];
  device.answer = [307, { location: other.subscription.endpoint }];
  await call(guestWith(token));
  expect([device.requests, other.requests]).toEqual([1, 0]);
});

test('what is no subscription of a push service is refused, with the cause', async () => {
  const { subscription } = site.service.subscribe('');
  const ask = (change, visitor = site.guest()) =>
    visitor.ask('POST /push/subscribe', { ...subscription, ...change });
  const offCurve = Buffer.alloc(65, 4).toString('base64url');
  await expect(ask({ endpoint: `${site.url}/healthz` })).rejects.toThrow('only to the push services');
  await expect(ask({ keys: { ...subscription.keys, p256dh: offCurve } })).rejects.toThrow('not a P-256');
  await expect(ask({ keys: { ...subscription.keys, auth: 'short' } })).rejects.toThrow('16 bytes');
  await expect(ask({ tokens: Array(51).fill('token') })).rejects.toThrow('tokens');
  await expect(ask({}, await (await newMember(site.url)).program())).rejects.toThrow('forbidden');
  expect(await stored({ endpoint: subscription.endpoint })).toBe(0);
});

test('subscribing again replaces the tokens and the language, and a name stays text', async () => {
  const [first, later] = [newToken(), newToken()];
  const device = await site.holding(first);
  await site.guest().ask('POST /push/subscribe', { ...device.subscription, tokens: [later], language: 'ru' });
  await call(guestWith(first));
  await call(guestWith(later), { name: `<b>{name}'"` });
  expect(device.messages).toMatchObject([{ title: `<b>{name}'" зовёт вас играть` }]);
});

test("a member's subscription is in their download, and ends with its session or with the account", async () => {
  const laptop = await newMember(site.url);
  const [phone, member] = [await anotherDevice(laptop), laptop.me.number];
  const [laptops, phones] = [await site.subscribe(laptop), await site.subscribe(phone, { language: 'ru' })];
  expect((await laptop.ask('GET /me/data')).notifications).toHaveLength(2);
  await phone.ask('DELETE /session');
  await call(`member:${member}`);
  expect([laptops.messages.length, phones.messages.length]).toEqual([1, 0]);
  expect(await stored({ member })).toBe(1);
  await laptop.ask('POST /me/deletion', { password: PASSWORD });
  expect(await stored({ member })).toBe(0);
  expect(
    await site.context.database.prisma.pushCall.count({ where: { recipient: `member:${member}` } }),
  ).toBe(0);
});

test('a member keeps only their newest subscriptions', async () => {
  const member = await newMember(site.url);
  const devices = [];
  while (devices.length <= MOST_OF_RECIPIENT) {
    devices.push(await site.subscribe(member));
    site.clock.skip(1);
  }
  await call(`member:${member.me.number}`);
  expect(devices.map(({ messages }) => messages.length)).toEqual([0, ...Array(MOST_OF_RECIPIENT).fill(1)]);
});

test('a restore ends the subscriptions of members, and a lost sealing key ends all', async () => {
  const [member, token] = [await newMember(site.url), newToken()];
  await Promise.all([site.subscribe(member), site.holding(token)]);
  const { recover } = pushModule(site.context);
  const reached = () => Promise.all([`member:${member.me.number}`, guestWith(token)].map(reaches));
  await recover({ history: true, sealingKey: false });
  expect(await reached()).toEqual([false, true]);
  await recover({ history: false, sealingKey: true });
  expect(await reached()).toEqual([false, false]);
});

test('a subscription that is not renewed lapses', async () => {
  const token = newToken();
  await site.holding(token);
  await site.pass(LAPSE_MS - 3600_000);
  expect(await reaches(guestWith(token))).toBe(true);
  await site.pass(2 * 3600_000);
  expect(await stored({})).toBe(0);
});
