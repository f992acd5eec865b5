// Keeps the pairings in step with a tournament's calls, in the transaction that stores its events.
import { bySeat } from '../../game/rules/index.js';
import { makeOccasion } from '../../game/tournament/occasion.js';
import { Disallowed, type PendingEvents } from '../../game/tournament/pending-events.js';
import { type Call, entrantOf, isOpen, lengthIn, type Tournament } from '../../game/tournament/state.js';
import type { Prisma } from '../db/generated/client.js';
import type { Transaction } from '../play/store/endings.js';
import { newPairingRow } from '../seating/pair.js';
import { conclude } from '../seating/results.js';
import type { Services } from '../services.js';

export function openCalls({ calls }: Tournament): Map<string, Call> {
  return new Map([...calls.values()].filter(isOpen).map((call) => [call.called.pairing, call]));
}

function pairingFor(
  services: Services,
  state: Tournament,
  { called, deadline }: Call,
): Prisma.PairingCreateManyInput {
  const { variant, clock, dice, rated, listed } = state.terms;
  const players = bySeat((seat) => entrantOf(state, called[seat]));
  const times = {
    opensAt: new Date(called.opensAt).toISOString(),
    checkInBy: new Date(deadline).toISOString(),
  };
  return newPairingRow(services, {
    owner: `tournament:${state.created.id}`,
    request: { ...players, ...times, variant, clock, dice, length: lengthIn(state.terms, called.fixture) },
    inHouse: {
      id: called.pairing,
      members: bySeat((seat) => players[seat].member),
      rated,
      listed,
      occasion: makeOccasion(state.created.id, called, state.drawn?.seed),
    },
  });
}

/** Throws `Disallowed` if a pairing that must still be waiting has become a match meanwhile. */
export async function storeCalls(
  services: Services,
  transaction: Transaction,
  before: Tournament,
  { state, events }: PendingEvents,
): Promise<void> {
  const [earlier, later] = [openCalls(before), openCalls(state)];
  const decided = new Set(events.flatMap((event) => (event.type === 'decided' ? event.fixture : [])));
  const dropped = [...earlier]
    .filter(([id, { called }]) => !later.has(id) && !decided.has(called.fixture))
    .map(([id]) => id);
  const nothing = {
    match: null,
    winner: null,
    reason: 'cancelled',
    score: bySeat(() => 0),
    endedAt: new Date(services.clock.now()),
  } as const;
  const ended = await conclude(
    transaction,
    dropped.map((pairing) => ({ pairing, ...nothing })),
    { state: 'waiting' },
  );
  if (ended < dropped.length) throw new Disallowed('not-waiting');

  for (const [id, { deadline }] of later) {
    if ((earlier.get(id)?.deadline ?? deadline) === deadline) continue;
    const { count } = await transaction.pairing.updateMany({
      where: { id, state: 'waiting' },
      data: { checkInBy: new Date(deadline) },
    });
    if (count === 0) throw new Disallowed('not-waiting');
  }
  const fresh = [...later].filter(([id]) => !earlier.has(id));
  if (fresh.length > 0)
    await transaction.pairing.createMany({
      data: fresh.map(([, call]) => pairingFor(services, state, call)),
    });
}
