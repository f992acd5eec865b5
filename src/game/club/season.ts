// How a club's events add up to a season's table.

/** A line of an event's final standings. */
export interface Finisher {
  /** Left out for a guest. */
  readonly member?: number | undefined;
  /** From 1, the highest. An event that is not a league has one. */
  readonly division: number;
  /** Within the division. */
  readonly place: number;
  readonly won: number;
  /** They stand last for want of matches played. */
  readonly hasDefaulted?: boolean | undefined;
}

export interface Score {
  readonly member: number;
  readonly points: number;
  readonly won: number;
}

export interface SeasonRow extends Score {
  readonly place: number;
  readonly events: number;
}

function isBelow(one: Finisher, other: Finisher): boolean {
  return (one.division - other.division || one.place - other.place) > 0;
}

/** One point for taking part, and one for each player below. Nothing for one who has defaulted. */
export function scoresOf(finishers: readonly Finisher[]): Score[] {
  return finishers.flatMap((finisher) => {
    const { member, won, hasDefaulted } = finisher;
    if (member === undefined || hasDefaulted) return [];
    return { member, won, points: 1 + finishers.filter((other) => isBelow(other, finisher)).length };
  });
}

/** Best first: by points, and then by matches won. Those who are level on both share a place. */
export function seasonTableOf(scores: readonly Score[]): SeasonRow[] {
  const totals = new Map<number, Omit<SeasonRow, 'place'>>();
  for (const { member, points, won } of scores) {
    const sum = totals.get(member) ?? { points: 0, won: 0, events: 0 };
    totals.set(member, { member, points: sum.points + points, won: sum.won + won, events: sum.events + 1 });
  }
  const compare = (one: Score, other: Score): number => other.points - one.points || other.won - one.won;
  const rows: SeasonRow[] = [];
  for (const total of [...totals.values()].sort(
    (one, other) => compare(one, other) || one.member - other.member,
  )) {
    const above = rows.at(-1);
    rows.push({ ...total, place: above && compare(above, total) === 0 ? above.place : rows.length + 1 });
  }
  return rows;
}
