import { getMatchFile } from '../../src/entry/client.js';
import { actorOf, diceWait } from '../../src/game/match/index.js';
import { opponentOf } from '../../src/game/rules/index.js';
import { commandFor } from '../../src/sdk/strategy.js';
import { randomStrategy } from './simulation.js';

const isAtRest = ({ state }) => state.stage === 'play' && state.table.phase !== 'draw' && !diceWait(state);

/** Plays a game that has begun for some more turns, and stops before a roll. Gives the seat that is to roll. */
export async function playTurns(players, turns) {
  const strategy = randomStrategy(turns, { doubles: 0 });
  const until = players.white.view.state.table.turnsPlayed + turns;
  for (;;) {
    const seq = Math.max(players.white.view.state.seq, players.black.view.state.seq);
    const [{ state }, other] = await Promise.all(
      [players.white, players.black].map((client) =>
        client.until((view) => view.state.seq >= seq && isAtRest(view)),
      ),
    );
    if (other.state.seq !== state.seq) continue;
    const seat = actorOf(state.table);
    if (state.table.phase === 'roll' && state.table.turnsPlayed >= until) return seat;
    await players[seat].send(await commandFor(state.table, seat, strategy));
  }
}

export async function concedeGame(players, seat) {
  await players[seat].offerResignation(1);
  const winner = players[opponentOf(seat)];
  await winner.until(({ state }) => state.table.resignation !== null);
  await winner.answerResignation(true);
}

/** What a finished match gives a player, sorted by what can be checked with it. */
export async function filesOf(server, client) {
  const { state, archives } = await client.finished();
  const [log, record, password] = await Promise.all(
    ['log', 'record', 'password'].map((file) => getMatchFile(server, state.terms.id, file)),
  );
  const zips = Object.fromEntries(
    archives.map((game) => client.archive(game)).map(({ name, bytes }) => [name, bytes]),
  );
  return {
    zips,
    byHand: { ...zips, 'match.log': log, 'password.txt': password },
    record: { 'match.json': record },
    receipt: { [`receipt-${client.view.seat}.json`]: client.receipt() },
  };
}
