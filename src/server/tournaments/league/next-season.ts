import { refused } from '../../../game/protocol/index.js';
import type { EventBody, Terms } from '../../../game/tournament/events.js';
import { nextOrder } from '../../../game/tournament/league.js';
import { entrantOf } from '../../../game/tournament/state.js';
import { currentNames } from '../../accounts/index.js';
import { lock, type Transaction } from '../../db/transaction.js';
import type { SeatingContext } from '../../seating/index.js';
import type { Director } from '../director.js';
import { scheduleOf } from '../view.js';
import { SEASON_REMINDERS } from './reminders.js';

interface Season {
  readonly terms: Terms;
  /** Keeps a place for each player, and seeds them. */
  readonly opening: EventBody[];
  /** For the transaction that creates it. Refuses a second successor. */
  claim(transaction: Transaction, id: string): Promise<void>;
}

/** Undefined unless the terms name a previous season. The divisions keep their sizes, unless others are asked for. */
export async function nextSeason(
  { clock, database, jobs, news }: SeatingContext,
  director: Director,
  organiser: number,
  terms: Terms,
  askedDivisions: number | undefined,
): Promise<Season | undefined> {
  const { league } = terms;
  if (!league?.previous) return undefined;
  const { previous } = league;
  const before = await director.records.read(previous);
  if (!(await director.organisersOf(previous)).includes(organiser))
    throw refused('forbidden', "Only a league's organiser can start its next season.");
  if (!before.terms.league || before.stage !== 'finished')
    throw refused('not-now', 'The previous season must be a league that has finished.');

  const ranked = nextOrder(before, scheduleOf(before).standings).map((number) => entrantOf(before, number));
  const members = await currentNames(
    database.prisma,
    ranked.map(({ member }) => member),
  );
  const players = ranked.filter(({ member }) => (member ? members.has(member) : !terms.rated));
  const divisions = askedDivisions ?? before.divisions.length;
  const kept = divisions === before.divisions.length ? before.divisions.slice(0, -1) : undefined;
  const sizes = league.sizes ?? kept?.map(({ length }) => length);
  return {
    terms: {
      ...terms,
      league: { ...league, divisions, ...(sizes && { sizes }), season: before.terms.league.season + 1 },
    },
    opening: [
      ...players.map(
        ({ name, member }, index) =>
          ({ type: 'expected', entrant: index + 1, name, ...(member && { member }) }) as const,
      ),
      { type: 'seeded', order: players.map((_, index) => index + 1) },
    ],
    async claim(transaction, id) {
      await lock(transaction, 'next seasons');
      const where = { previous, id: { not: id }, stage: { not: 'cancelled' } };
      if ((await transaction.tournament.count({ where })) > 0)
        throw refused('not-now', 'That league already has a next season.');
      await jobs.schedule(transaction, SEASON_REMINDERS, [previous], clock.now());
      news.publish([`tournament:${previous}`], transaction);
    },
  };
}
