import { once } from 'node:events';
import { createServer } from 'node:http';
import { RatingTable } from '../../../../src/game/rating/table.js';
import { makeBundle } from '../../../../src/game/record/public-log/tiles.js';
import { VARIANTS } from '../../../../src/game/rules/index.js';

/** Small, so that every list takes several requests. */
const PAGE = 4;

export function sealedIn({ events }) {
  return events.find(({ type }) => type === 'archive-sealed');
}

/** The tables that follow from some entries, as the site's routes give them. */
export function tablesOf(entries, member) {
  const table = new RatingTable();
  const changes = entries.flatMap((entry, index) => table.apply(entry, index + 1));
  const rowsOf = (variant) => structuredClone(table.rows.filter((row) => row.variant === variant));
  const byVariant = (make) => Object.fromEntries(VARIANTS.map((variant) => [variant, make(rowsOf(variant))]));
  const historyOf = (variant) =>
    changes.filter(({ row }) => row.member === member && row.variant === variant).map(({ point }) => point);
  return {
    table: byVariant((rows) => rows.sort((one, other) => one.member - other.member)),
    leaders: byVariant((rows) =>
      rows.filter(({ ranked }) => ranked).sort((one, other) => other.rating - one.rating),
    ),
    profile: table.rows
      .filter((row) => row.member === member)
      .map((row) => ({ ...row, history: historyOf(row.variant) })),
  };
}

/**
 * Answers a check's requests from a story. `story.shown(request)` says how many entries there are by then, and
 * `story.tables(request)` gives the tables. `request` counts the requests for entries, and for tables, so far.
 */
export async function serve(story, keys, forger) {
  const { key, checkpoint } = await forger.checkpoint(story.leaves);
  const request = { entries: 0, tables: 0 };
  const routes = {
    keys: () => keys,
    'log/key': () => key,
    'log/checkpoint': () => checkpoint,
    'log/tile/entries/.*': () => makeBundle(story.leaves),
    'matches/(.*)/record': (_after, id) => story.records[id],
    'matches/(.*)/games/1/archive': (_after, id) => story.archives[sealedIn(story.records[id]).sha256],
    'ratings/entries'(after) {
      const shown = story.entries.slice(0, story.shown(request));
      request.entries++;
      return { version: 1, size: shown.length, entries: shown.slice(after, after + PAGE) };
    },
    'ratings/(.*)/table'(after, variant) {
      const rows = story.tables(request).table[variant];
      request.tables++;
      return { ratings: rows.filter(({ member }) => !(member <= after)).slice(0, PAGE) };
    },
    'ratings/(.*)/leaders': (_after, variant) => ({
      leaders: story.tables(request).leaders[variant].map((row) => ({ ...row, name: 'Ann' })),
    }),
    'members/.*/ratings': () => ({ ratings: story.tables(request).profile }),
  };
  const answerTo = ({ pathname, searchParams }) => {
    for (const [path, answer] of Object.entries(routes)) {
      const found = new RegExp(`^/api/v1/${path}$`).exec(pathname);
      if (found) return answer(Number(searchParams.get('after')), found[1]);
    }
  };
  const server = createServer(({ url }, response) => {
    const answer = answerTo(new URL(url, 'http://site'));
    const body = answer ?? {
      error: { code: 'not-found', message: 'There is no such match.', retryable: false },
    };
    response
      .writeHead(answer ? 200 : 404)
      .end(typeof body === 'string' || body instanceof Uint8Array ? body : JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    close: () => server.close().closeAllConnections(),
  };
}
