// What earlier versions stored, made by scripts/make-fixtures.ts. When this fails, mend the code: a fixture never changes.
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { checkRatings } from '../../src/cli/ratings-check/check.js';
import { getArchive, getMatchFile } from '../../src/entry/client.js';
import { checkTournament, shelfInZip, TournamentClient } from '../../src/entry/tournaments.js';
import { SEATS } from '../../src/game/rules/index.js';
import { fileStore } from '../../src/sdk/file-store.js';
import { openDatabase } from '../../src/server/db/database.js';
import { verify } from '../../src/verify/index.js';
import { readProgressFile } from '../../src/web/progress/file.js';
import { Visitor } from '../integration/accounts/support.js';
import { scratchDirectory } from '../integration/db/support/databases.js';
import { callCli } from '../support/call-cli.js';
import { reportOn } from '../support/evidence.js';
import { clientInTest, serverInTest } from '../support/installation.js';
import { playOut } from '../support/players.js';
import { unpackTar } from '../support/tar.js';

const FIXTURES = fileURLToPath(new URL('../fixtures', import.meta.url));

describe.each(['v1', 'v2', 'v3', 'v4'])('what %s stored', (version) => {
  const pathOf = (...parts) => join(FIXTURES, version, ...parts);
  const read = (...parts) => ({ name: parts.at(-1), bytes: readFileSync(pathOf(...parts)) });
  const matches = readdirSync(pathOf('matches'));
  const club = existsSync(pathOf('club')) && JSON.parse(read('club', 'club.json').bytes);
  const filesOf = (match) =>
    readdirSync(pathOf('matches', match)).map((name) => read('matches', match, name));

  test.each(matches)(
    'the files of a %s match are proved, and its log is read without its record',
    async (match) => {
      const files = filesOf(match);
      expect((await verify({ files })).verdict).toBe('proved');
      const byHand = files.filter(({ name }) => !name.endsWith('.json'));
      expect((await verify({ files: byHand })).verdict).toBe('consistent');
    },
  );

  test('an offline journal is verified', async () => {
    const { verdict, games } = await verify({ files: [read('journal.txt')] });
    expect(verdict).toBe('consistent');
    expect(games[0].seeded.text).toBe('lucky');
  });

  const unpack = (cwd) => unpackTar(read('data.tar.br').bytes, cwd);
  async function restore(cwd) {
    // The backups of v1 and v2 hold their keys. Later ones need the site's sealing key.
    const old = scratchDirectory();
    const needsKey = !['v1', 'v2'].includes(version);
    if (needsKey) await unpack(old);
    const key = needsKey ? ['--sealing-key', join(old, 'data', 'keys', 'sealing.key')] : [];
    expect((await callCli(cwd, ['restore', pathOf('backup.gz'), '--current', ...key])).stderr).toBe('');
  }

  test.each([
    ['data directory', unpack],
    ['backup', restore],
  ])('the %s opens: finished matches are served, and the running one is played out', async (_, install) => {
    const home = scratchDirectory();
    await install(home);
    const keys = { KEYS_DIR: join(home, 'data', 'keys'), SIGNING_KEY: '', SEALING_KEY: '' };
    const { url } = await serverInTest(keys, {
      database: await openDatabase({ dataDir: join(home, 'data') }),
    });

    for (const match of matches) {
      const record = JSON.parse(read('matches', match, 'match.json').bytes.toString());
      const { id } = record.events[0].terms;
      const { events, heads } = JSON.parse(await getMatchFile(url, id, 'record'));
      expect(record).toMatchObject({ events, heads });
      const archive = filesOf(match).find(({ name }) => name.endsWith('.zip'));
      if (archive) expect(archive.bytes.equals(await getArchive(url, id, 1))).toBe(true);
    }

    // The upgrade has entered their endings, and so they reach the public log.
    const logSize = async () => (await (await fetch(`${url}/api/v1/log/checkpoint`)).text()).split('\n')[1];
    await expect.poll(logSize).toBe(String(matches.length + (club.matches ?? 0)));

    if (club) {
      expect((await new Visitor(url).signIn('борис')).me.name).toBe('Борис');
      expect(await checkRatings(url)).toMatchObject({ results: 1, ratings: 2 });
      const desk = new TournamentClient({ server: url, memberToken: club.memberToken }, club.waiting);
      await desk.start();
      expect((await desk.view()).drawn.order).toHaveLength(3);
      const evidence = await shelfInZip('evidence.zip', read('club', 'evidence.zip').bytes);
      expect(await checkTournament(evidence)).toMatchObject({
        verdict: 'consistent',
        isFinished: true,
        remarks: [],
      });
    }

    if (club.season) {
      const member = new Visitor(url);
      await member.signIn('Борис');
      const exported = await readProgressFile(new Blob([read('club', 'member.json').bytes]));
      expect(exported).toHaveLength(1);
      expect(await readProgressFile(await (await member.send('GET /me/data')).blob())).toEqual(exported);
      expect(await member.ask(`GET ${club.season.path}`)).toMatchObject({
        name: 'Kings',
        members: [{ name: 'Борис' }],
      });
      expect((await member.ask(`GET /tournaments/${club.season.league}`)).fixtures).toHaveLength(3);
    }

    cpSync(pathOf('running'), home, { recursive: true });
    const tickets = JSON.parse(read('running', 'tickets.json').bytes.toString());
    const [white, black] = await Promise.all(
      SEATS.map(async (seat) => {
        const saved = await fileStore(join(home, seat)).load(tickets.id);
        return clientInTest({
          server: url,
          ...tickets[seat],
          store: { load: async () => saved, save: async () => {} },
        });
      }),
    );
    await playOut({ white, black });
    expect(await reportOn(url, { white, black })).toMatchObject({
      verdict: 'proved',
      match: { outcome: { reason: 'score' } },
    });
  });
});
