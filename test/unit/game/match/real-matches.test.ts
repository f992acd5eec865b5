import { expect, test } from 'vitest';
import { opponentOf, SEATS } from '../../../../src/game/rules/index.js';
import { outsideData } from '../../../support/outside-data.js';
import { Simulation, seededSequence } from '../../../support/simulation.js';

/** Sequences that, with both offsets at 1, give the game its recorded rolls. */
function sequencesFor({ actions }) {
  const [opening, ...rest] = actions.filter((action) => action.dice);
  const drawn = {
    [opening.seat]: Math.max(...opening.dice),
    [opponentOf(opening.seat)]: Math.min(...opening.dice),
  };
  const rolls = (seat) => rest.filter((action) => action.seat === seat).map((action) => action.dice);
  return Object.fromEntries(
    SEATS.map((seat) => [seat, seededSequence(seat, [[drawn[seat], 1], ...rolls(seat)])]),
  );
}

test('13 real matches replay to their recorded winners, points and Crawford games', async ({ skip }) => {
  const matches = outsideData('real-matches.jsonl.gz', skip);
  expect(matches).toHaveLength(13);
  for (const { id, length, games } of matches) {
    const match = new Simulation({
      length,
      sequences: (game) => games[game - 1] && sequencesFor(games[game - 1]),
    });
    for (const game of games) {
      await match.start({ white: 1, black: 1 });
      expect(match.state.score.points, id).toEqual(game.scoreBefore);
      expect(match.state.table.crawford, id).toBe(game.crawford);
      for (const { seat, do: type, steps } of game.actions) {
        if (type === 'play' && match.state.table.phase === 'roll') await match.must(seat, { type: 'roll' });
        await match.must(seat, { type, steps });
      }
      if (game.end === 'resign') {
        const value = game.points / match.state.table.cube.value;
        await match.must(opponentOf(game.winner), { type: 'offer-resignation', value });
        await match.must(game.winner, { type: 'accept-resignation' });
      }
      expect(
        match.events.findLast((event) => event.type === 'game-ended'),
        id,
      ).toMatchObject({
        winner: game.winner,
        points: game.points,
        by: game.end === 'resign' ? 'resignation' : game.end,
      });
    }
    expect(match.state.outcome, id).toEqual({ winner: games.at(-1).winner, reason: 'score' });
  }
});
