import { schemeOf } from '../dice/index.js';
import type { EventBody, MatchCommand } from '../protocol/index.js';
import type { Seat } from '../rules/index.js';
import type { Duty } from './duty.js';
import type { MatchState } from './state.js';

/** What someone asks to have happen: a whole event, or a roll whose dice the house fills in. */
export type Act = EventBody | Extract<Duty, { type: 'thrown' }>;

const PLAIN_ACTS = {
  upload: 'uploaded',
  double: 'doubled',
  take: 'took',
  drop: 'dropped',
  'accept-resignation': 'resignation-accepted',
  'decline-resignation': 'resignation-declined',
  'resign-match': 'match-resigned',
} as const;

export function actOf({ dice }: MatchState, seat: Seat, command: MatchCommand): Act {
  switch (command.type) {
    case 'commit':
      return { type: 'committed', seat, commitment: command.commitment };
    case 'offset':
      return { type: 'offset-picked', seat, offset: command.offset };
    case 'ready':
      return { type: 'ready', seat, offsets: command.offsets };
    case 'roll':
    case 'reveal': {
      const { share, next } = command;
      const reveals = command.type === 'reveal' || schemeOf(dice.scheme).throwsByShares;
      return reveals && share && next ? { type: 'revealed', seat, share, next } : { type: 'thrown', seat };
    }
    case 'play':
      return { type: 'played', seat, steps: command.steps };
    case 'offer-resignation':
      return { type: 'resignation-offered', seat, value: command.value };
    default:
      return { type: PLAIN_ACTS[command.type], seat };
  }
}
