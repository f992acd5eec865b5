import { expect, test } from 'vitest';
import { autoplay, getArchive } from '../../../src/entry/client.js';
import { randomSequence } from '../../../src/game/dice/index.js';
import { readConfig } from '../../../src/server/config.js';
import { Sealer } from '../../../src/server/keys/sealer.js';
import { createLog } from '../../../src/server/node/log.js';
import { rawSocket, seatPlayers, startGame } from '../../support/players.js';
import { startTestServer } from '../../support/server.js';
import { randomStrategy } from '../../support/simulation.js';

const ADMIN_TOKEN = 'a-token-for-the-test-admin-0123456789';

async function dump(prisma) {
  const tables = await prisma.$queryRaw`SELECT tablename::text FROM pg_tables WHERE schemaname = 'public'`;
  const rows = await Promise.all(
    tables.map(({ tablename }) => prisma.$queryRawUnsafe(`SELECT * FROM "${tablename}"`)),
  );
  const values = rows.flat().flatMap(Object.values);
  return values.map((value) =>
    value instanceof Uint8Array ? Buffer.from(value).toString('latin1') : String(value),
  );
}

test.each(['classic', 'mixed'])(
  '%s: nothing that can be seen of a running match holds a secret',
  async (dice) => {
    const seen = [];
    const log = createLog(readConfig({ LOG_LEVEL: 'debug' }), { write: (line) => seen.push(line) });
    const server = await startTestServer({ ADMIN_TOKENS: `test:${ADMIN_TOKEN}` }, { log });
    const { url } = server;
    const sequences = { white: randomSequence(), black: randomSequence() };
    const options = {
      white: { sequenceFor: () => sequences.white },
      black: { sequenceFor: () => sequences.black },
    };
    const players = await seatPlayers(url, { dice }, options);
    const { id, tickets } = players;
    const spectator = await rawSocket(url, id);
    await spectator.ask({ type: 'hello' });
    await startGame(players);
    for (const client of [players.white, players.black]) autoplay(client, randomStrategy(1)).catch(() => {});
    await players.white.until(({ state }) => state.table.turnsPlayed >= 6);
    players.close();

    const rejoined = await rawSocket(url, id);
    await rejoined.ask({ type: 'hello', token: tickets.black.token });
    await rejoined.ask({ id: 'again', type: 'upload', sequence: sequences.black });
    await rejoined.ask({ id: 'head', type: 'sign' });
    const match = `/api/v1/matches/${id}`;
    const paths = ['', '/log', '/record', '/password', '/mat'].map((file) => match + file);
    for (const path of [...paths, '/api/v1/matches?state=playing', '/api/v1/admin/matches', '/metrics']) {
      seen.push(
        await (await fetch(url + path, { headers: { authorization: `Bearer ${ADMIN_TOKEN}` } })).text(),
      );
    }
    seen.push(
      JSON.stringify([spectator.frames, rejoined.frames, players.white.view, players.black.view]),
      Buffer.from(await getArchive(url, id, 1, tickets.white.token)).toString('latin1'),
      ...(await dump(server.context.database.prisma)),
    );
    const everything = seen.join('\n');

    const { events } = await rejoined.ask({ id: 'end', type: 'resign-match' });
    const { password } = events.at(-1);
    await server.close();
    expect(everything).toContain(players.white.view.state.terms.passwordHash);
    for (const secret of [
      password,
      tickets.white.token,
      tickets.black.token,
      tickets.white.invite,
      ADMIN_TOKEN,
    ]) {
      expect(everything.includes(secret)).toBe(false);
    }
    expect(everything.match(/([1-6]:[1-6] ){3}/)).toBeNull();
    const thrown = spectator.frames.flatMap((frame) => frame.events).filter(({ type }) => type === 'thrown');
    expect(thrown.length).toBeLessThanOrEqual(players.white.view.state.table.turnsPlayed + 1);
  },
);

test('a secret that reaches the log by mistake is redacted', () => {
  const lines = [];
  const log = createLog(readConfig({}), { write: (line) => lines.push(line) });
  log.info({
    token: 'secret-1',
    frame: { sequence: 'secret-2' },
    req: { headers: { authorization: 'secret-3' } },
  });
  expect(lines.join().match(/secret-\d|Redacted/g)).toEqual(['Redacted', 'Redacted', 'Redacted']);
});

test('a sealed value opens only under its own key and label', () => {
  const sealer = new Sealer(Buffer.alloc(32, 1));
  const sealed = sealer.seal('password of match 1', 'пароль');
  expect(sealer.open('password of match 1', sealed)).toBe('пароль');
  expect(() => sealer.open('password of match 2', sealed)).toThrow('authenticate');
  expect(() => new Sealer(Buffer.alloc(32, 2)).open('password of match 1', sealed)).toThrow('authenticate');
});
