// What a history got wrong, worked out from what the clients did, with no help from the judge or the verifier.
import { isDeepStrictEqual } from 'node:util';
import { refusalOf, seatActOf } from '../../src/match/index.js';
import { World } from './world.js';

/** The house picks these as it likes. */
const FREE_FIELDS = ['at', 'paused', 'gameId', 'name', 'sha256'];
const OF_OTHERS = ['player-joined', 'match-aborted'];

/** Whether an honest house, given the acts in these events, would have thrown, frozen or ruled otherwise. */
export async function hasFalseHouseEvent(events, sequencesOf) {
  const honest = new World(sequencesOf);
  honest.lockArchive = async () => ({});
  honest.append(events[0]);
  while (honest.events.length < events.length) {
    const next = events[honest.events.length];
    const act = OF_OTHERS.includes(next.type) ? next : seatActOf(next, honest.state.terms.dice);
    const moment = { now: next.at, paused: next.paused ?? 0 };
    const owed = await honest.eventsFor(undefined, moment);
    if (owed.length === 0 && (!act || refusalOf(honest.state, act))) return true;
    const [due] = owed.length > 0 ? owed : await honest.eventsFor(act, moment);
    const fields = Object.keys(due).filter((field) => !FREE_FIELDS.includes(field));
    if (fields.some((field) => !isDeepStrictEqual(due[field], next[field]))) return true;
    honest.append(next);
  }
  return false;
}

/** Whether the seat's acts in these events are other than some of those that it asked for, in their order. */
export function hasFalseAct(events, seat, asked) {
  const acts = events
    .map((event) => seatActOf(event, events[0].terms.dice))
    .filter((act) => act?.seat === seat);
  let place = 0;
  return acts.some((act) => {
    while (place < asked.length && !isDeepStrictEqual(asked[place], act)) place++;
    return place++ >= asked.length;
  });
}

/** Whether any act of the seat is without the very signature that its client sent. */
export function hasFalseSignature(events, seat, frames) {
  const sent = new Set(frames.map(({ signature }) => signature));
  return events.some(
    (event) =>
      seatActOf(event, events[0].terms.dice)?.seat === seat &&
      (event.key === null || !sent.has(event.signature)),
  );
}
