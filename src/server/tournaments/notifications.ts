// Calls the entrants whom a tournament waits for: to check in, and to each of their matches.
import { PRESENCE_MS } from '../../game/match/attendance.js';
import { opponentOf, SEATS } from '../../game/rules/index.js';
import type { PendingEvents } from '../../game/tournament/pending-events.js';
import { type Entrant, entrantOf, type Tournament } from '../../game/tournament/state.js';
import type { Transaction } from '../db/transaction.js';
import { isOpenEnded } from '../node/drains.js';
import { CALL_AFTER_MS, type Call, type PushContext, recipientOf } from '../push/index.js';
import { openCalls } from './calls.js';

export const NOTIFY_JOB = 'call entrants';

export async function scheduleNotifications(
  { clock, jobs }: PushContext,
  transaction: Transaction,
  { state, events }: PendingEvents,
): Promise<void> {
  if (events.some(({ type }) => type === 'check-in-opened' || type === 'called'))
    await jobs.schedule(transaction, NOTIFY_JOB, [state.created.id], clock.now() + CALL_AFTER_MS);
}

type Caller = (entrant: Entrant, what: Omit<Call, 'recipient' | 'path'>) => Promise<number | undefined>;

/** A call that comes too soon after the last gives the time at which to make it again. */
export async function callerOf(
  { database, push }: PushContext,
  tournament: string,
  opens = tournament,
): Promise<Caller> {
  const guests = await database.prisma.tournamentGuest.findMany({ where: { tournament } });
  return async ({ number, member, bot }, what) => {
    const hashes = member
      ? [null]
      : guests.flatMap(({ entrant, tokenHash }) => (entrant === number ? tokenHash : []));
    let again: number | undefined;
    for (const hash of bot ? [] : hashes)
      again =
        (await push.call({ ...what, recipient: recipientOf(member, hash), path: `/t/${opens}` })) ?? again;
    return again;
  };
}

/** Says when somebody may next need a call: when a match opens, or when one who was there may have left. */
export async function notifyEntrants(context: PushContext, state: Tournament): Promise<number | undefined> {
  const { clock, database } = context;
  const { pairing } = database.prisma;
  const { id } = state.created;
  const call = await callerOf(context, id);

  // A league's draw takes everybody who has entered.
  if (state.stage === 'check-in' && !state.terms.league)
    for (const entrant of state.entrants.filter(({ isOut, randomness }) => !isOut && !randomness))
      await call(entrant, { reason: 'checkInOpen', about: id, from: { name: state.terms.name } });

  // They are called when it ends, also if they were called before it.
  const drain = (await context.drains.since(state.created.at)).at(-1);
  if (drain && isOpenEnded(drain)) return undefined;
  const mark = String(drain?.id ?? '');
  const calls = openCalls(state);
  const later: number[] = [];
  for (const row of await pairing.findMany({ where: { id: { in: [...calls.keys()] }, state: 'waiting' } })) {
    const called = calls.get(row.id)?.called;
    if (!called) continue;
    for (const seat of SEATS) {
      const dueAt = Math.max(+row.opensAt, (row[`${seat}SeenAt`] ?? 0) + PRESENCE_MS);
      const from = entrantOf(state, called[opponentOf(seat)]);
      const what = { reason: 'matchCalled', about: row.id, mark, from } as const;
      const againAt = dueAt > clock.now() ? dueAt : await call(entrantOf(state, called[seat]), what);
      if (againAt) later.push(againAt);
    }
  }
  return later.length > 0 ? Math.min(...later) : undefined;
}
