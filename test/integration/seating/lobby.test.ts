import { expect, test, vi } from 'vitest';
import { clientInTest } from '../../support/installation.js';
import { follow } from '../../support/news.js';
import { describeOnNodes } from '../accounts/nodes.js';
import { holdTournament, invite, MATCH, newMember, Visitor } from '../accounts/support.js';

describeOnNodes((site) => {
  const guest = () => new Visitor(site.here.url);
  const read = () => new Visitor(site.there.url).ask('GET /lobby');
  const comesTo = (expected) => expect.poll(read, { timeout: 10_000 }).toMatchObject(expected);

  test('it counts the people who would play anybody, each once', async () => {
    await comesTo({ waiting: 0, playing: 0 });
    const member = await newMember(site.here.url);
    await guest().ask('POST /matches', MATCH);
    await guest().ask('POST /matches', { ...MATCH, listed: true, bot: true });
    await member.ask('POST /matches', { ...MATCH, listed: true });
    await member.ask('POST /pool', { ...MATCH, length: 3 });
    await guest().ask('POST /pool', { ...MATCH, length: 5, token: 'f'.repeat(32) });
    await comesTo({ waiting: 2, sought: [{ length: 3 }, { length: 5 }], open: [{}, {}] });
  });

  test('it counts friends from when both are at the board, and does not name them', async () => {
    const { white, black } = await invite(guest(), guest());
    await invite(guest(), guest());
    await comesTo({ playing: 0 });
    const [host] = await Promise.all(
      [white, black].map(({ id, token }) => clientInTest({ server: site.here.url, id, token })),
    );
    await comesTo({ playing: 2, running: [] });
    const page = await follow(site.there.url, ['lobby']);
    await host.resignMatch();
    await page.hears('lobby');
    await comesTo({ playing: 0 });
  });

  test('it shows a tournament while that is listed and not over', async () => {
    await holdTournament(site.here.url, [], { name: 'Private', listed: false });
    const { organiser, path } = await holdTournament(site.here.url, [], { listed: true });
    await comesTo({ tournaments: [{ name: 'Evening', stage: 'entries' }] });
    await organiser.ask(`POST ${path}/acts`, { type: 'cancelled', reason: 'rain' });
    await comesTo({ tournaments: [] });
  });

  test('all readers share one answer, and a failure is not kept', async () => {
    const { news, store } = site.there.context;
    const page = await follow(site.there.url, ['lobby']);
    const listed = vi.spyOn(store, 'listed').mockRejectedValueOnce(new Error('no database'));
    news.publish(['lobby']);
    await page.hears('lobby');
    await expect(read()).rejects.toThrow();
    listed.mockClear();
    await Promise.all(Array.from({ length: 20 }, read));
    expect(listed.mock.calls).toEqual([['waiting'], ['playing']]);
  });
});
