import type { OnlineScheme } from '../../../game/dice/index.js';
import { clockTerms, decide, initialState } from '../../../game/match/index.js';
import {
  type ClockPreset,
  type EventBody,
  type EventOf,
  RefusedError,
  type SeatedPlayer,
} from '../../../game/protocol/index.js';
import type { Variant } from '../../../game/rules/index.js';
import { nativeSha256, randomPassword, randomToken } from '../../keys/secrets.js';
import type { Services } from '../../services.js';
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
  /** Without one, the match waits for whoever brings the invitation. */
  readonly black?: Occupant | undefined;
  readonly invite?: string | undefined;
  readonly allowsRematch: boolean;
  /** Only between two members. */
  readonly rated?: boolean | undefined;
  readonly occasion?: string | undefined;
}

export function newMatchId(): string {
  return randomToken(16);
}

export function requireOffered({ DICE_SCHEMES }: Services['config'], dice: OnlineScheme): void {
  if (DICE_SCHEMES.includes(dice)) return;
  const message = `This server offers ${DICE_SCHEMES.join(', ')} dice, not ${dice}.`;
  throw new RefusedError({ code: 'scheme-not-offered', message });
}

/** For a match that players ask for themselves, a rematch included. */
export function requireMayCreate({ MATCH_CREATION }: Services['config'], isMember: boolean): void {
  if (MATCH_CREATION === 'anyone' || (MATCH_CREATION === 'members' && isMember)) return;
  const message = `On this server only ${MATCH_CREATION} create matches.`;
  throw new RefusedError({ code: 'creation-closed', message });
}

export function joining({ name, bot, member }: SeatedPlayer): EventBody {
  return { type: 'player-joined', black: { name, bot }, ...(member && { member }) };
}

export async function draftMatch(services: Services, match: NewMatch): Promise<Draft> {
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
  requireOffered(config, dice);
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
    terms: { ...fixed, clock, timing: timingOf(config, match, clock), passwordHash: nativeSha256(password) },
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
    inviteHash: nativeSha256(match.invite ?? randomToken()),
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
export async function openMatch(services: Services, match: NewMatch): Promise<MatchRow> {
  const { change } = await draftMatch(services, match);
  const row =
    (await commit(services, change)) === 'committed' ? change.row : await services.store.find(match.id);
  if (!row) throw new Error(`Match number ${change.match} is already in the database.`);
  return row;
}
