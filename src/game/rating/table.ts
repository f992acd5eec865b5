// The table is a fold of the public entries. The server and `ratings check` both make it here.

import type { Rating, RatingEntry, RatingPoint } from '../../api/ratings.js';
import type { RatedResult } from '../protocol/index.js';
import { opponentOf, SEATS, type Variant } from '../rules/index.js';
import { NEWCOMER, SETTLED_DEVIATION, strengthAfter, toHundredths } from './formula.js';

export function resultIn(entry: RatingEntry): RatedResult | undefined {
  return entry.type === 'result' && entry.ending.type === 'match-ended' ? entry.ending.result : undefined;
}

export function membersIn(entry: RatingEntry): number[] {
  const result = resultIn(entry);
  return entry.type === 'correction' ? [entry.member] : SEATS.flatMap((seat) => result?.[seat].member ?? []);
}

/** What an entry has made of a rating, as the member's graph shows it. */
function pointOf(entry: RatingEntry, before: Rating, { rating, deviation }: Rating): RatingPoint {
  const [at, match] = entry.type === 'result' ? [entry.ending.at, entry.number] : [entry.at, null];
  return { at, rating, deviation, change: toHundredths(rating - before.rating), match };
}

export class RatingTable {
  readonly #rows = new Map<string, Rating>();

  constructor(known: readonly Rating[] = []) {
    for (const row of known) this.#put(row);
  }

  get rows(): Rating[] {
    return [...this.#rows.values()];
  }

  get(member: number, variant: Variant): Rating {
    const unrated = { member, variant, ...NEWCOMER, played: 0, won: 0, bot: false, entry: 0, ranked: false };
    return this.#rows.get(`${member} ${variant}`) ?? unrated;
  }

  /** Takes in the entry at a place, and gives the rows that it has changed. */
  apply(entry: RatingEntry, place: number): { row: Rating; point: RatingPoint }[] {
    return this.#changesBy(entry).map((row) => ({
      point: pointOf(entry, this.get(row.member, row.variant), row),
      row: this.#put({ ...row, entry: place, ranked: !row.bot && row.deviation <= SETTLED_DEVIATION }),
    }));
  }

  #changesBy(entry: RatingEntry): Rating[] {
    if (entry.type === 'correction') {
      const row = this.get(entry.member, entry.variant);
      return [{ ...row, rating: toHundredths(row.rating + entry.points) }];
    }
    const result = resultIn(entry);
    if (!result?.winner) return [];
    const { variant, length, winner } = result;
    return SEATS.map((seat) => {
      const own = this.get(result[seat].member, variant);
      const opponent = this.get(result[opponentOf(seat)].member, variant);
      return {
        ...own,
        ...strengthAfter({ own, opponent, length, at: entry.ending.at }, seat === winner),
        played: own.played + 1,
        won: own.won + Number(seat === winner),
        bot: own.bot || result[seat].bot,
      };
    });
  }

  #put(row: Rating): Rating {
    this.#rows.set(`${row.member} ${row.variant}`, row);
    return row;
  }
}
