// boardgame.io in memory, with no rules: either player may act, and the state is the latest action.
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

const { app, run } = Server({ games: [game], origins: [] });
// `run` cannot be told which address to listen on.
app.listen = (port, ready) => app.server.listen(port, '127.0.0.1', ready);
await run(Number(process.env.PORT));
