import { type SchemeName, schemeOf } from '../dice/index.js';
import type { EventBody } from '../protocol/index.js';
import { bySeat } from '../rules/index.js';
import type { Act } from './acts.js';

/** What a seated player chooses to do. Of a roll they choose the moment, and not the dice. */
export type SeatAct = Extract<Act, { seat: unknown }>;

/**
 * The act that a player made, with no field but its own, or undefined for an event that is not a player's.
 * That follows from the type and the scheme alone: any other field may be added to any event.
 */
export function seatActOf(event: Act | EventBody, scheme: SchemeName): SeatAct | undefined {
  const { locksSequences, throwsByShares } = schemeOf(scheme);
  switch (event.type) {
    case 'committed':
      return {
        type: event.type,
        seat: event.seat,
        commitment: event.commitment,
        ...(locksSequences && event.salt && { salt: event.salt }),
      };
    case 'uploaded':
      return {
        type: event.type,
        seat: event.seat,
        ...(locksSequences && event.sha256 && { sha256: event.sha256 }),
      };
    case 'offset-picked':
      return { type: event.type, seat: event.seat, offset: event.offset };
    case 'ready':
      return { type: event.type, seat: event.seat, offsets: bySeat((seat) => event.offsets[seat]) };
    case 'revealed': {
      const { type, seat, share, throws, next } = event;
      return locksSequences ? { type, seat, throws, next } : { type, seat, share, next };
    }
    case 'key-given':
      return { type: event.type, seat: event.seat, game: event.game, fileKey: event.fileKey };
    case 'text-set':
      return { type: event.type, seat: event.seat, text: event.text };
    case 'thrown':
      return throwsByShares ? undefined : { type: event.type, seat: event.seat };
    case 'played':
      return { type: event.type, seat: event.seat, steps: event.steps };
    case 'resignation-offered':
      return { type: event.type, seat: event.seat, value: event.value };
    case 'pause-wanted':
      return { type: event.type, seat: event.seat, wanted: event.wanted };
    case 'draw-called':
    case 'doubled':
    case 'took':
    case 'dropped':
    case 'resignation-accepted':
    case 'resignation-declined':
    case 'match-resigned':
      return { type: event.type, seat: event.seat };
    default:
      return undefined;
  }
}
