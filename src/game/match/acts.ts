import { base64 } from '@scure/base';
import { schemeOf, sha256Hex } from '../dice/index.js';
import type { EventBody, MatchCommand } from '../protocol/index.js';
import type { Seat } from '../rules/index.js';
import type { Duty } from './duty.js';
import type { MatchState } from './state.js';

/** What someone asks to have happen: a whole event, or a roll whose dice the house fills in. */
export type Act = EventBody | Extract<Duty, { type: 'thrown' }>;

const PLAIN_ACTS = {
  double: 'doubled',
  take: 'took',
  drop: 'dropped',
  'accept-resignation': 'resignation-accepted',
  'decline-resignation': 'resignation-declined',
  'resign-match': 'match-resigned',
} as const;

/**
 * The choices that are barred once a roll has left the device, each as a command and as its event.
 * An opponent who knew that throw would gain by them.
 */
export const BARRED_AFTER_ROLL: ReadonlyMap<string, string> = new Map<MatchCommand['type'], Act['type']>([
  ['double', 'doubled'],
  ['offer-resignation', 'resignation-offered'],
  ['accept-resignation', 'resignation-accepted'],
]);

export function actOf({ dice }: MatchState, seat: Seat, command: MatchCommand): Act {
  const { locksSequences, throwsByShares } = schemeOf(dice.scheme);
  switch (command.type) {
    case 'commit': {
      const { commitment, salt } = command;
      return { type: 'committed', seat, commitment, ...(locksSequences && salt && { salt }) };
    }
    case 'upload': {
      const file = locksSequences && command.file;
      return { type: 'uploaded', seat, ...(file && { sha256: sha256Hex(base64.decode(file)) }) };
    }
    case 'offset':
      return { type: 'offset-picked', seat, offset: command.offset };
    case 'ready':
      return { type: 'ready', seat, offsets: command.offsets };
    case 'roll':
    case 'reveal': {
      const { share, throws, next } = command;
      const part = locksSequences ? { throws } : { share };
      const reveals = command.type === 'reveal' || (throwsByShares && (throws ?? share) !== undefined);
      return reveals && next ? { type: 'revealed', seat, ...part, next } : { type: 'thrown', seat };
    }
    case 'give-key':
      return { type: 'key-given', seat, game: command.game, fileKey: command.fileKey };
    case 'play':
      return { type: 'played', seat, steps: command.steps };
    case 'pause':
      return { type: 'pause-wanted', seat, wanted: command.wanted };
    case 'offer-resignation':
      return { type: 'resignation-offered', seat, value: command.value };
    default:
      return { type: PLAIN_ACTS[command.type], seat };
  }
}
