import pg from 'pg';
import { type Server, withServer } from './contenders.js';
import { type Cost, costOf, inParallel, openPlay, type Play, playMatches } from './load.js';
import type { Script } from './scripts.js';

const ROOMS = 200;

/** Plays every room up to the start of a game, counted from its match's first or, if negative, from its last. */
async function playUpToGame(plays: readonly Play[], game: number): Promise<number> {
  const counts = plays.map(async (play) => {
    const { actions } = play.script;
    const target = game > 0 ? game : (actions.at(-1)?.game ?? 0) + 1 + game;
    const from = play.next;
    const start = actions.findIndex((action) => action.game >= target);
    await play.runTo(start < 0 ? actions.length : start);
    return play.next - from;
  });
  return (await Promise.all(counts)).reduce((sum, count) => sum + count);
}

/** The cost of an action in the first and in the last game of 25-point matches. */
export function longMatch(
  short: readonly Script[],
  long: readonly Script[],
): Promise<{ firstGame: Cost; lastGame: Cost }> {
  return withServer('postgres', async (server) => {
    await playMatches(server, short, ROOMS, ROOMS);
    const plays = await inParallel(ROOMS, 50, (index) => openPlay(server, long, index));
    const firstGame = await costOf(server, () => playUpToGame(plays, 2));
    await playUpToGame(plays, -1);
    const lastGame = await costOf(server, () => playUpToGame(plays, Number.POSITIVE_INFINITY));
    for (const { room } of plays) room.close();
    return { firstGame, lastGame };
  });
}

/** Copies every stored match nine times over, under new numbers. Gives the entries before and after. */
async function multiplyHistory({ databaseUrl }: Server): Promise<[number, number]> {
  const client = new pg.Client(databaseUrl);
  await client.connect();
  const entries = async (): Promise<number> =>
    Number((await client.query('SELECT count(*) FROM entries')).rows[0].count);
  const before = await entries();
  const top: number = (await client.query('SELECT max(number) AS top FROM matches')).rows[0].top;
  const copy = (table: string, changes: string): Promise<unknown> =>
    client.query(`INSERT INTO ${table} SELECT copy.* FROM ${table} AS original, generate_series(1, 9) AS n,
      jsonb_populate_record(original, jsonb_build_object(${changes})) AS copy`);
  for (const table of ['entries', 'archives', 'sequences'])
    await copy(table, `'match', original.match + n * ${top}`);
  await copy('matches', `'number', original.number + n * ${top}, 'id', original.id || n`);
  await client.query(`SELECT setval('matches_number_seq', ${top * 10})`);
  await client.query('VACUUM ANALYZE');
  await client.query('CHECKPOINT');
  return [before, await entries().finally(() => client.end())];
}

/** The cost of an action before and after the stored history is made ten times as large. */
export function storedHistory(
  scripts: readonly Script[],
): Promise<{ entries: number[]; before: Cost; after: Cost }> {
  return withServer('postgres', async (server) => {
    const measure = (): Promise<Cost> => costOf(server, () => playMatches(server, scripts, ROOMS, ROOMS));
    await measure();
    const before = await measure();
    const entries = await multiplyHistory(server);
    return { entries, before, after: await measure() };
  });
}
