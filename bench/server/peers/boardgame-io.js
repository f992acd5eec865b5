// boardgame.io in memory, or on PostgreSQL if it is given one, with no rules: either player may act, and the state is the latest action.
import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);
const { ActivePlayers } = require('boardgame.io/core');
const { Server } = require('boardgame.io/server');

const game = {
  name: 'match',
  disableUndo: true,
  setup: () => ({ latest: null }),
  turn: { activePlayers: ActivePlayers.ALL },
  moves: { act: (_context, latest) => ({ latest }) },
};

const { DATABASE_URL } = process.env;
const db = DATABASE_URL && new (require('bgio-postgres').PostgresStore)(DATABASE_URL, { logging: false });
const { app, run } = Server({ games: [game], origins: [], db });
// `run` cannot be told which address to listen on.
app.listen = (port, ready) => app.server.listen(port, '127.0.0.1', ready);
await run(Number(process.env.PORT));
