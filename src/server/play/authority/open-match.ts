import { type OnlineScheme, sha256Hex } from '../../../game/dice/index.js';
import { clockTerms, decide, initialState } from '../../../game/match/index.js';
import type { ClockPreset, EventBody, EventOf, SeatedPlayer } from '../../../game/protocol/index.js';
import type { Variant } from '../../../game/rules/index.js';
import { randomPassword } from '../../keys/secrets.js';
import type { PlayServices } from '../context.js';
import type { MatchRow } from '../store/change.js';
import { commit } from './commit.js';
import { type Draft, draftOf, progressOf } from './draft.js';
import { EMPTY_TIP } from './ledger.js';
import { timingOf } from './timing.js';
import { passwordLabel, Vault } from './vault.js';

export interface MatchSettings {
  readonly variant: Variant;
  readonly length: number;
  readonly cube: boolean;
  readonly dice: OnlineScheme;
  readonly clock: ClockPreset;
  readonly listed: boolean;
  readonly privateChat: boolean;
}

export interface Occupant extends SeatedPlayer {
  readonly tokenHash: string;
}

export interface NewMatch extends MatchSettings {
  readonly id: string;
  readonly white: Occupant;
  /** Without one, the match waits for an opponent to join. */
  readonly black?: Occupant | undefined;
  readonly allowsRematch: boolean;
  /** The players have chosen each other, and play for nothing. Such a match waits for them, and can be paused. */
  readonly isFriendly: boolean;
  /** Only between two members. */
  readonly rated?: boolean | undefined;
  readonly occasion?: string | null;
}

export function joining({ name, bot, member }: SeatedPlayer): EventBody {
  return { type: 'player-joined', black: { name, bot }, ...(member && { member }) };
}

async function draftMatch(services: PlayServices, match: NewMatch): Promise<Draft> {
  const { config, store, sealer, signer } = services;
  const {
    id,
    variant,
    length,
    cube,
    dice,
    listed,
    privateChat,
    allowsRematch,
    rated = false,
    white,
    black,
  } = match;
  const number = await store.newMatchNumber();
  const password = randomPassword();
  // A copy: the room keeps it, and a small Buffer would keep the whole pool that it was cut from.
  const sealedPassword = new Uint8Array(sealer.seal(passwordLabel(number), password));
  const now = services.clock.now();
  const clock = clockTerms(match.clock, length);
  const fixed = { id, number, variant, length, cube, dice, listed };
  const event: EventOf<'match-created'> = {
    seq: 1,
    at: now,
    type: 'match-created',
    white: { name: white.name, bot: white.bot },
    terms: { ...fixed, clock, timing: timingOf(config, match, clock), passwordHash: sha256Hex(password) },
    takesSignatures: true,
    requiresSignatures: true,
    ...(white.member && { member: white.member }),
    ...(rated && { rated }),
    ...(match.occasion && { occasion: match.occasion }),
  };
  const state = initialState(event);
  const later = await decide(
    state,
    black && joining(black),
    { now, paused: 0 },
    new Vault(services, { number, sealedPassword }),
  );

  const row: MatchRow = {
    ...fixed,
    ...progressOf(state, black?.tokenHash ?? null),
    clock: match.clock,
    privateChat,
    allowsRematch,
    createdAt: new Date(now),
    whiteName: white.name,
    whiteBot: white.bot,
    whiteMember: white.member ?? null,
    rated,
    whiteTokenHash: white.tokenHash,
    sealedPassword,
  };
  return draftOf({ tip: EMPTY_TIP, state, row, now, signer }, { decision: [{ event, state }, ...later] });
}

/** Stores a new match. Asked again with the same id, on any node, it gives the one that is there. */
export async function openMatch(services: PlayServices, match: NewMatch): Promise<MatchRow> {
  const { change } = await draftMatch(services, match);
  const row =
    (await commit(services, change)) === 'committed' ? change.row : await services.store.find(match.id);
  if (!row) throw new Error(`Match number ${change.match} is already in the database.`);
  return row;
}
