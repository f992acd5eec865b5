// docs/ratings.md, followed step by step with none of the product's code. Change it only after the page.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { RatingTable } from '../../../../src/game/rating/table.js';

const round = (x) => Math.floor(x * 100 + 0.5) / 100;
const exp = (x) => Array.from({ length: 20 }).reduce((y) => y * y, 1 + x / 2 ** 20);

function after(own, opponent, N, S, T) {
  const variance = ({ deviation: d, at: t }) =>
    Math.min(d * d + 9 + (16 * Math.max(0, T - t)) / 86400000, 200 * 200);
  const s = 0.0011513 * Math.sqrt(N);
  const g = s / Math.sqrt(1 + 0.304 * s * s * variance(opponent));
  const E = 1 / (1 + exp(g * (opponent.rating - own.rating)));
  const w = 1 / (1 / variance(own) + g * g * E * (1 - E));
  const [rating, deviation] = [round(own.rating + w * g * (S - E)), round(Math.sqrt(w))];
  return { rating, deviation, at: Math.max(own.at, T), played: own.played + 1, won: own.won + S };
}

function recompute(entries) {
  const rows = {};
  const get = (key) => rows[key] ?? { rating: 1500, deviation: 200, at: 0, played: 0, won: 0 };
  for (const { type, member, variant, points, ending } of entries) {
    if (type === 'correction') {
      const row = get([member, variant]);
      rows[[member, variant]] = { ...row, rating: round(row.rating + points) };
      continue;
    }
    const { result, at } = ending;
    const [white, black] = [result.white, result.black].map((player) => [player.member, result.variant]);
    [rows[white], rows[black]] = [
      after(get(white), get(black), result.length, Number(result.winner === 'white'), at),
      after(get(black), get(white), result.length, Number(result.winner === 'black'), at),
    ];
  }
  return rows;
}

const [member, variant] = [fc.integer({ min: 1, max: 4 }), fc.constantFrom('backgammon', 'long-nardy')];
const player = fc.record({ member, bot: fc.boolean() });
const result = fc
  .record({
    variant,
    length: fc.integer({ min: 1, max: 25 }),
    white: player,
    black: player,
    winner: fc.constantFrom('white', 'black'),
  })
  .filter(({ white, black }) => white.member !== black.member);
const ending = fc.record({
  type: fc.constant('match-ended'),
  result,
  at: fc.noBias(fc.integer({ min: 1.7e12, max: 1.71e12 })),
});
const entry = fc.oneof(
  { weight: 9, arbitrary: fc.record({ type: fc.constant('result'), ending }) },
  {
    weight: 1,
    arbitrary: fc.record({
      type: fc.constant('correction'),
      member,
      variant,
      points: fc.integer({ min: -1000, max: 1000 }),
    }),
  },
);

test('the manual gives every rating to the last digit', () => {
  fc.assert(
    fc.property(fc.array(entry, { maxLength: 80, size: 'max' }), (entries) => {
      const table = new RatingTable();
      for (const [index, one] of entries.entries()) table.apply(one, index + 1);
      const rows = table.rows.map(({ member, variant, bot, entry, ranked, ...row }) => [
        [member, variant],
        row,
      ]);
      expect(Object.fromEntries(rows)).toEqual(recompute(entries));
    }),
  );
});
