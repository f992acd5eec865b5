import type { Agenda } from '../../../api/leagues.js';
import { refused } from '../../../game/protocol/index.js';
import { entrantOf, type Tournament } from '../../../game/tournament/state.js';

/** A guess, so that the match takes some room in the day. */
const minutesFor = (length: number): number => Math.min(180, 20 + 10 * length);
const ALARM_SECONDS = 15 * 60;

/**
 * The appointments as an iCalendar file. Times are in UTC, which a calendar shows in its own zone. A match keeps its
 * UID, so that a newer file moves it rather than adds it.
 */
export async function calendarOf(
  state: Tournament,
  { now, matches }: Agenda,
  origin: string,
): Promise<string> {
  const { default: ical, ICalAlarmType } = await import('ical-generator');
  const { id } = state.created;
  const url = `${origin}/t/${id}`;
  const events = matches.flatMap(({ fixture, agreedAt, steps }) => {
    if (agreedAt === null) return [];
    const names = [fixture.white, fixture.black].map((player) => entrantOf(state, player ?? 0).name);
    return {
      id: `${id}-${fixture.id}@fairgammon`,
      sequence: steps.length,
      stamp: new Date(now),
      start: new Date(agreedAt),
      end: new Date(agreedAt + minutesFor(fixture.length) * 60_000),
      summary: `${state.terms.name}: ${names.join(' – ')}`,
      description: url,
      url,
      alarms: [{ type: ICalAlarmType.display, trigger: ALARM_SECONDS }],
    };
  });
  if (events.length === 0) throw refused('not-found', 'No time has been agreed yet.');
  return `${ical({ prodId: '//Fairgammon//League//EN', events })}\r\n`;
}
