import { type Outcomes, RESULTS } from './outcomes.js';
import type { Player, Situation } from './situation.js';

export type Score = Pick<Situation, 'cube' | 'away' | 'crawford'>;

/**
 * Janowski's cube efficiency: where real games lie between one in which the cube is never turned
 * again (0) and one so smooth that every double comes exactly at the take point (1).
 */
const CUBE_EFFICIENCY = 0.68;

/** A chance of winning the game, and the chance of winning the match that goes with it. */
type Anchor = readonly [game: number, match: number];

function matchChanceAt(game: number, [game0, match0]: Anchor, [game1, match1]: Anchor): number {
  return game1 === game0 ? match0 : match0 + ((game - game0) * (match1 - match0)) / (game1 - game0);
}

/** Where on the line between two anchors the match chance is `match`. */
function anchorAt(match: number, [game0, match0]: Anchor, [game1, match1]: Anchor): Anchor {
  return [game0 + ((match - match0) * (game1 - game0)) / (match1 - match0), match];
}

function winningChance(outcomes: Outcomes): number {
  return outcomes.reduce((sum, chance, index) => ((RESULTS[index] ?? 0) > 0 ? sum + chance : sum), 0);
}

export function stake({ cube }: Score): number {
  return cube?.value ?? 1;
}

/** False too when the cube is dead: the player wins the match at the present stake. */
export function canUseCube({ cube, away, crawford }: Score, player: Player): boolean {
  return cube !== null && !crawford && (cube.owner ?? player) === player && away[player] > cube.value;
}

export function afterTake(score: Score, taker: Player): Score {
  return { away: score.away, crawford: score.crawford, cube: { value: 2 * stake(score), owner: taker } };
}

/** The chance that `own` wins the match, at any score and at any moment of a game. */
export class MatchEquity {
  private readonly table = new Map<number, number>();

  /** @param opening How a game between equals ends, seen before it starts. */
  constructor(private readonly opening: Outcomes) {}

  /** Once this game has ended with `points` for `own`, negative for a loss. */
  afterGame({ away, cube }: Score, points: number): number {
    const own = away.own - Math.max(points, 0);
    const opp = away.opp + Math.min(points, 0);
    if (own <= 0) return 1;
    if (opp <= 0) return 0;
    const crawford = Math.min(own, opp) === 1 && Math.min(away.own, away.opp) > 1;
    return this.beforeGame({ away: { own, opp }, crawford, cube: cube && { value: 1, owner: null } });
  }

  /** During a game, allowing for the doubles to come. */
  inGame(score: Score, outcomes: Outcomes): number {
    const game = winningChance(outcomes);
    const [lost, won] = this.playedOut(score, outcomes);
    const [takePoint, cashPoint] = this.window(score, outcomes);
    let live = matchChanceAt(game, takePoint, cashPoint);
    if (game < takePoint[0]) live = matchChanceAt(game, lost, takePoint);
    if (game > cashPoint[0]) live = matchChanceAt(game, cashPoint, won);
    return CUBE_EFFICIENCY * live + (1 - CUBE_EFFICIENCY) * matchChanceAt(game, lost, won);
  }

  /** The match equity table, filled as it is read. */
  private beforeGame(score: Score): number {
    const { away, crawford, cube } = score;
    const key = (away.own << 16) | (away.opp << 2) | (crawford ? 2 : 0) | (cube ? 1 : 0);
    let chance = this.table.get(key);
    if (chance === undefined) {
      // After the Crawford game the trailer has nothing to lose, and doubles at once.
      const leader = away.own === 1 ? 'own' : 'opp';
      const isDoubled = away[leader] === 1 && canUseCube(score, leader === 'own' ? 'opp' : 'own');
      chance = this.inGame(isDoubled ? afterTake(score, leader) : score, this.opening);
      this.table.set(key, chance);
    }
    return chance;
  }

  /** A sure loss and a sure win at the present stake, each with its share of gammons. */
  private playedOut(score: Score, outcomes: Outcomes): readonly [Anchor, Anchor] {
    const average = (sign: number): number => {
      let [weight, sum] = [0, 0];
      RESULTS.forEach((result, index) => {
        if (Math.sign(result) !== sign) return;
        // A side that cannot win at all is counted as winning a single game.
        const chance = (outcomes[index] ?? 0) + (result === sign ? Number.EPSILON : 0);
        weight += chance;
        sum += chance * this.afterGame(score, result * stake(score));
      });
      return sum / weight;
    };
    return [
      [0, average(-1)],
      [1, average(1)],
    ];
  }

  /** Where a perfectly smooth game ends: at each side's take point, or played out if its rival cannot double. */
  private window(score: Score, outcomes: Outcomes): readonly [Anchor, Anchor] {
    const [lost, won] = this.playedOut(score, outcomes);
    const passPoint = (taker: Player, points: number): Anchor =>
      anchorAt(this.afterGame(score, points), ...this.window(afterTake(score, taker), outcomes));
    return [
      canUseCube(score, 'opp') ? passPoint('own', -stake(score)) : lost,
      canUseCube(score, 'own') ? passPoint('opp', stake(score)) : won,
    ];
  }
}
