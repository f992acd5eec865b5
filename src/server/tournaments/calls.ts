// Keeps the pairings in step with a tournament's calls, in the transaction that stores its events.

import { bySeat } from '../../game/rules/index.js';
import { makeOccasion } from '../../game/tournament/occasion.js';
import { Disallowed, type PendingEvents } from '../../game/tournament/pending-events.js';
import { type Call, entrantOf, isOpen, lengthIn, type Tournament } from '../../game/tournament/state.js';
import type { Transaction } from '../db/transaction.js';
import {
  addPairings,
  changePairing,
  conclude,
  type NewPairing,
  newPairing,
  withoutMatch,
} from '../seating/index.js';
import type { Services } from '../services.js';

const OWNER = 'tournament:';

/** The id of the tournament that an owner of pairings stands for, if it is one. */
export function tournamentOf(owner: string): string | undefined {
  return owner.startsWith(OWNER) ? owner.slice(OWNER.length) : undefined;
}

export function openCalls({ calls }: Tournament): Map<string, Call> {
  return new Map([...calls.values()].filter(isOpen).map((call) => [call.called.pairing, call]));
}

function pairingFor(services: Services, state: Tournament, { called, deadline }: Call): NewPairing {
  const { id } = state.created;
  const { variant, clock, dice, rated, listed } = state.terms;
  const terms = { variant, clock, dice, rated, listed, length: lengthIn(state.terms, called.fixture) };
  const players = bySeat((seat) => entrantOf(state, called[seat]));
  const order = {
    owner: OWNER + id,
    terms,
    ...players,
    opensAt: Math.max(called.opensAt, services.clock.now()),
    deadline,
  };
  return {
    ...newPairing(services, order, called.pairing),
    occasion: makeOccasion(id, called, state.drawn?.seed),
  };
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
  const ended = await conclude(
    services,
    transaction,
    dropped.map((id) => withoutMatch(services, id)),
  );
  if (ended < dropped.length) throw new Disallowed('not-waiting');

  for (const [id, { deadline }] of later) {
    if ((earlier.get(id)?.deadline ?? deadline) === deadline) continue;
    // The new deadline was worked out from the one that is shown, which has the downtime so far in it.
    const { opensAt } = await transaction.pairing.findUniqueOrThrow({ where: { id } });
    const downtime = services.uptime.downtimeSince(+opensAt, services.clock.now());
    const moved = await changePairing(
      services,
      transaction,
      { id, state: 'waiting' },
      { checkInBy: new Date(deadline - downtime) },
    );
    if (!moved) throw new Disallowed('not-waiting');
  }
  const fresh = [...later].filter(([id]) => !earlier.has(id));
  await addPairings(
    services,
    transaction,
    fresh.map(([, call]) => pairingFor(services, state, call)),
  );
}
