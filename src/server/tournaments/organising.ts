// Who may create a tournament, and on what terms.
import type * as z from 'zod';
import type { newTournamentSchema } from '../../api/tournaments.js';
import { refused } from '../../game/protocol/index.js';
import type { Terms } from '../../game/tournament/events.js';
import type { Config } from '../config.js';
import type { Member } from '../db/generated/client.js';
import { requireDice, usualDice } from '../seating/index.js';
import type { Services } from '../services.js';

const DAY_MS = 24 * 3600 * 1000;
const MOST_DAYS_AHEAD = 365;

export function mayOrganise({ ORGANISERS }: Config, member: Member | null | undefined): boolean {
  return !!member && !member.suspended && (ORGANISERS === 'members' || member.organiser);
}

/** Fills in the site's usual dice, and refuses what the site does not offer. */
export function termsOf({ clock, config }: Services, asked: z.output<typeof newTournamentSchema>): Terms {
  const ahead = (asked.startsAt ?? 0) - clock.now();
  if (asked.startsAt !== null && (ahead <= 0 || ahead > MOST_DAYS_AHEAD * DAY_MS))
    throw refused('malformed', `The start must be in the next ${MOST_DAYS_AHEAD} days.`);
  const terms = { ...asked, dice: asked.dice ?? usualDice(config, asked.rated) };
  requireDice(config, terms.rated, terms.dice);
  return terms;
}
