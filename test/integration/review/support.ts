/** Black's first move is a blunder, and so is white's double. */
export const SHORT_MATCH = `; [Site "Somewhere"]

 3 point match

 Game 1
 Ann Lee : 0                         Smith, Bob : 0
  1) 31: 8/5 6/5                     61: 8/2 6/5
  2) 66: 24/18(2) 13/7(2)            21: 13/11 6/5
  3)  Doubles => 2                    Takes
  4) 11: 8/7(2) 6/5(2)               43: 13/9 13/10
                                      Wins 2 points

 Game 2
 Ann Lee : 0                         Smith, Bob : 2
  1)                                 42: 8/4 6/4
  2) 65: 24/13                       31: 8/5 6/5
`;

/** What was played, without how it was written. */
export function playIn({ length, games }) {
  const actOf = ({ type, seat, roll, before }) => ({
    type,
    seat,
    roll: roll?.toSorted(),
    sides: before.sides,
  });
  return {
    length,
    games: games.map(({ winner, points, acts }) => ({ winner, points, acts: acts.map(actOf) })),
  };
}

/** A side from its checkers by point. The rest of the fifteen are borne off. */
export function sideOf(points) {
  const side = Array.from({ length: 26 }, (_, point) => points[point] ?? 0);
  return side.with(0, 15 - side.reduce((sum, checkers) => sum + checkers));
}
