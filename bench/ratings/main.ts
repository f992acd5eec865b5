// Compares rating methods on simulated players whose true strength is known.
import { NEWCOMER, SETTLED_DEVIATION, type Strength, strengthAfter } from '../../src/game/rating/formula.js';
import { seededRandom } from '../../test/support/simulation.js';

const PLAYERS = 2000;
const ROUNDS = 400;
const SHOWN = [10, 25, 100, 400];
const LENGTHS = [1, 3, 5, 7, 11];
/** True ratings are spread by this much, and each wanders by the second in a day, in which it plays two matches. */
const [SPREAD, DRIFT] = [170, 4];
const ROUND_MS = 43_200_000;

interface Rated extends Strength {
  readonly experience: number;
}
type Method = (
  own: Rated,
  opponent: Rated,
  match: { length: number; at: number },
  hasWon: boolean,
) => Partial<Rated>;

const chance = (lead: number, length: number): number => 1 / (1 + 10 ** ((-lead * Math.sqrt(length)) / 2000));

function elo(factorOf: (own: Rated) => number): Method {
  return (own, opponent, { length }, hasWon) => ({
    rating:
      own.rating +
      factorOf(own) * Math.sqrt(length) * (Number(hasWon) - chance(own.rating - opponent.rating, length)),
  });
}

const METHODS: Record<string, Method> = {
  Fairgammon: (own, opponent, match, hasWon) => strengthAfter({ own, opponent, ...match }, hasWon),
  'The same, blind to length': (own, opponent, { at }, hasWon) =>
    strengthAfter({ own, opponent, at, length: 5 }, hasWon),
  FIBS: elo(({ experience }) => 4 * Math.max(1, 5 - experience / 100)),
  'Elo, K = 8 √length': elo(() => 8),
  'Elo, K = 16 √length': elo(() => 16),
};

/** The root mean square error after each round that is shown, and the median round in which a rating settled. */
function simulate(method: Method): Record<string, number> {
  const random = seededRandom(1);
  const normal = (): number => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  const players = Array.from({ length: PLAYERS }, () => ({
    truth: NEWCOMER.rating + SPREAD * normal(),
    rated: { ...NEWCOMER, experience: 0 },
    lot: 0,
  }));
  const row: Record<string, number> = {};
  for (let round = 1; round <= ROUNDS; round++) {
    for (const player of players)
      Object.assign(player, { lot: random(), truth: player.truth + (DRIFT * normal()) / Math.SQRT2 });
    players.sort((one, other) => one.lot - other.lot);
    for (let index = 0; index < PLAYERS; index += 2) {
      const [one, other] = [players[index], players[index + 1]];
      const match = { length: LENGTHS[Math.floor(random() * LENGTHS.length)], at: round * ROUND_MS };
      const hasWon = random() < chance(one.truth - other.truth, match.length);
      const after = (own: Rated, opponent: Rated, won: boolean): Rated => ({
        ...own,
        ...method(own, opponent, match, won),
        experience: own.experience + match.length,
      });
      [one.rated, other.rated] = [
        after(one.rated, other.rated, hasWon),
        after(other.rated, one.rated, !hasWon),
      ];
    }
    const squares = players.reduce((sum, { truth, rated }) => sum + (truth - rated.rating) ** 2, 0);
    if (SHOWN.includes(round)) row[`after ${round}`] = Math.round(Math.sqrt(squares / PLAYERS));
    if (players.filter(({ rated }) => rated.deviation <= SETTLED_DEVIATION).length > PLAYERS / 2)
      row['settled after'] ??= round;
  }
  return row;
}

console.table(Object.fromEntries(Object.entries(METHODS).map(([name, method]) => [name, simulate(method)])));
