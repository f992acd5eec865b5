// The app gives no advice in a match against a person. This cannot stop another program, or another browser.
import type { MatchPosition } from '../../engine/analysis/match-position.js';
import { fold, positionOf, type Table } from '../../game/match/index.js';
import { legalPlays, positionKey, SEATS } from '../../game/rules/index.js';
import { IS_SINGLE_FILE } from '../offline/is-single-file.js';
import { keptReceiptOf } from '../online/kept-receipt.js';
import { type HeldSeat, heldSeats, summaryAt } from '../online/seats.js';

/** The board as it stands or after any play of its roll, in either colour and at any score. */
function isAt(table: Table, position: MatchPosition): boolean {
  const { variant, turn, roll } = table;
  const board = positionOf(table, turn);
  const after = roll ? legalPlays(variant, board, roll).map(({ result }) => result) : [];
  const keys = new Set([board, ...after].map(positionKey));
  const { white, black } = position.sides;
  const views = { white: { own: white, opp: black }, black: { own: black, opp: white } };
  return variant === position.variant && SEATS.some((seat) => keys.has(positionKey(views[seat])));
}

async function isPlayedAt(held: HeldSeat, position: MatchPosition): Promise<boolean> {
  const events = held.summary ? undefined : (await keptReceiptOf(held))?.events;
  if (!events || events.at(-1)?.type === 'match-ended') return false;
  const { table, binding } = fold(events);
  // Every game passes through the starting position, so it gives nothing away until there may be dice to play.
  // The page can have shown the first roll and closed before it saved it, so the saved roll does not decide that.
  if (table.turnsPlayed === 0 && !(binding && position.roll)) return false;
  // The match may have ended while its page was closed.
  return isAt(table, position) && (await summaryAt(held))?.state !== 'ended';
}

/** Whether this browser holds a seat in an online match that stands at this position. */
export async function isInRunningMatch(position: MatchPosition): Promise<boolean> {
  // A browser that refuses storage holds no seat.
  const seats = IS_SINGLE_FILE ? [] : await heldSeats().catch(() => []);
  const found = await Promise.all(seats.map((held) => isPlayedAt(held, position).catch(() => false)));
  return found.includes(true);
}
