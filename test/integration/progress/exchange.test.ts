import { beforeAll, expect, test } from 'vitest';
import { PROGRESS_LIMITS } from '../../../src/api/progress.js';
import { readMatch } from '../../../src/engine/review/read/read-match.js';
import { progressModule } from '../../../src/server/progress/index.js';
import { readProgressFile } from '../../../src/web/progress/file.js';
import { follow } from '../../support/news.js';
import { describeOnNodes } from '../accounts/nodes.js';
import { newMember, PASSWORD, Visitor } from '../accounts/support.js';
import { SHORT_MATCH } from '../review/support.js';
import { entryOf } from './support.js';

const ENTRY = entryOf(readMatch(SHORT_MATCH));
let ids = 0;
/** The server does not read the moves, so any id will do. */
const another = (kept = {}) => ({
  ...ENTRY,
  id: String(++ids).padStart(24, '0'),
  kept: { ...ENTRY.kept, ...kept },
});
const answered = (entry, at) => ({
  ...entry,
  kept: { ...entry.kept, attempts: [{ problem: 'a'.repeat(16), at, isRight: true }] },
});

/** It remembers its cursor, as a browser does. */
function deviceOf(member, server) {
  const visitor = new Visitor(server);
  for (const [name, value] of member.cookies) visitor.cookies.set(name, value);
  let cursor = null;
  return async (...entries) => {
    const answer = await visitor.ask('POST /me/progress', { member: member.me.number, cursor, entries });
    ({ cursor } = answer);
    return answer;
  };
}

describeOnNodes((site) => {
  let ann, bob, phone, laptop;
  beforeAll(async () => {
    if (!site.here) return;
    [ann, bob] = [await newMember(site.here.url), await newMember(site.here.url)];
    [phone, laptop] = [deviceOf(ann, site.here.url), deviceOf(ann, site.there.url)];
  });
  const tables = () => site.here.context.database.prisma;

  test('a match reaches the other device, which is told of it, and sending it again changes nothing', async () => {
    const news = await follow(site.there.url, ['progress'], ann);
    expect((await phone(ENTRY)).entries).toEqual([]);
    await news.hears('progress');
    expect((await laptop()).entries).toEqual([ENTRY]);
    await phone(ENTRY);
    expect((await laptop()).entries).toEqual([]);
  });

  test("a member's data holds the matches, and can be imported", async () => {
    const data = await ann.send('GET /me/data');
    expect(await readProgressFile(await data.blob())).toEqual([ENTRY]);
  });

  test('answers that two devices give at once are both kept, and a removal beats a late copy', async () => {
    const entry = another();
    await Promise.all([phone(answered(entry, 1)), laptop(answered(entry, 2))]);
    const { entries } = await deviceOf(ann, site.here.url)();
    expect(entries.at(-1).kept.attempts.map(({ at }) => at)).toEqual([1, 2]);

    const removal = { ...entry, kept: null };
    await phone(removal);
    expect((await laptop(answered(entry, 3))).entries).toEqual([removal]);
    await laptop({ ...entry, life: 1 });
    expect((await phone()).entries).toEqual([{ ...entry, life: 1 }]);
  });

  test('many come in pages, each once', async () => {
    const many = Array.from({ length: PROGRESS_LIMITS.pageEntries + 1 }, () => another());
    await laptop();
    await phone(...many.slice(0, -1));
    await phone(many.at(-1));
    const pages = [await laptop(), await laptop()];
    expect(pages.map(({ hasMore }) => hasMore)).toEqual([true, false]);
    expect(pages.flatMap(({ entries }) => entries)).toEqual(many);
  });

  test('no guest, program or other member reads or writes them', async () => {
    const asAnn = { member: ann.me.number, cursor: null, entries: [another()] };
    const send = (visitor) => visitor.ask('POST /me/progress', asAnn);
    await expect(send(new Visitor(site.there.url))).rejects.toThrow('unauthorized');
    await expect(send(await ann.program())).rejects.toThrow('forbidden');
    // As a tab does that has not heard that somebody else signed in.
    await expect(send(bob)).rejects.toThrow('forbidden');
    expect((await deviceOf(bob, site.there.url)()).entries).toEqual([]);
  });

  test('a bad entry is refused with its field, and any name is kept as it is', async () => {
    await expect(phone({ ...another(), version: 2 })).rejects.toThrow(/malformed.*version/);
    const odd = another({ match: { ...ENTRY.kept.match, names: { white: 'a\0\ud83d', black: '<b>' } } });
    await phone(odd);
    expect((await laptop()).entries).toEqual([odd]);
  });

  test('the longest lists that an entry may hold fit in one request', async () => {
    const [game] = ENTRY.kept.match.games;
    const line = { cause: 'illegal-move', game: 1, line: 1, text: '' };
    const entry = another({
      match: {
        ...ENTRY.kept.match,
        games: Array(500).fill({ ...game, acts: '', isResigned: true }),
        unread: Array(500).fill(line),
      },
      attempts: Array.from({ length: PROGRESS_LIMITS.attempts }, (_, at) => ({
        problem: 'a'.repeat(16),
        at,
        isRight: true,
      })),
    });
    const member = await newMember(site.here.url);
    await deviceOf(member, site.here.url)(entry);
    expect((await deviceOf(member, site.there.url)()).entries).toEqual([entry]);
  });

  test('a full account names what it cannot hold, and a removal makes room', async () => {
    const [device, old, fresh] = [deviceOf(bob, site.here.url), another(), another()];
    await device(old);
    const where = { member: bob.me.number };
    await tables().progressTotal.update({ where, data: { matches: PROGRESS_LIMITS.matches } });
    expect((await device(fresh, answered(old, 1))).noRoomFor).toEqual([fresh.id]);
    expect((await device({ ...old, kept: null }, fresh)).noRoomFor).toEqual([]);
  });

  test('after a restore, each device is asked once for all that it has', async () => {
    await progressModule(site.here.context).recover({ history: true, sealingKey: false });
    expect([(await laptop()).isReset, (await laptop()).isReset]).toEqual([true, false]);
  });

  test('a device that is signed out can tell whether its cursor is from before a restore', async () => {
    const isCurrent = async ({ cursor }) =>
      cursor.startsWith((await new Visitor(site.there.url).ask('GET /progress/epoch')).epoch);
    const before = await deviceOf(await newMember(site.here.url), site.here.url)();
    expect(await isCurrent(before)).toBe(true);
    await progressModule(site.here.context).recover({ history: true, sealingKey: false });
    expect([await isCurrent(before), await isCurrent(await laptop())]).toEqual([false, true]);
  });

  test('all goes with the account, even what is sent at that moment', async () => {
    const where = { member: ann.me.number };
    expect(await tables().progressEntry.count({ where })).toBeGreaterThan(0);
    const [deletion] = await Promise.allSettled([
      ann.ask('POST /me/deletion', { password: PASSWORD }),
      laptop(another()),
    ]);
    expect(deletion.status).toBe('fulfilled');
    await expect(phone(another())).rejects.toThrow('unauthorized');
    expect([
      await tables().progressEntry.count({ where }),
      await tables().progressTotal.count({ where }),
    ]).toEqual([0, 0]);
    expect(await tables().progressEntry.count({ where: { member: bob.me.number } })).toBe(2);
  });
});
