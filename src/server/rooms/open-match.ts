import type { OnlineScheme } from '../../dice/index.js';
import { clockTerms, decide, initialState } from '../../match/index.js';
import {
  type ClockPreset,
  type EventOf,
  type Player,
  RefusedError,
  type Timing,
} from '../../protocol/index.js';
import type { Variant } from '../../rules/index.js';
import type { MatchRow } from '../../store/matches/change.js';
import type { Config } from '../config.js';
import { nativeSha256, randomPassword, randomToken } from '../keys/secrets.js';
import type { Services } from '../services.js';
import { draftOf, progressOf } from './draft.js';
import { EMPTY_TIP } from './ledger.js';
import { passwordLabel, Vault } from './vault.js';

export interface MatchSettings {
  readonly variant: Variant;
  readonly length: number;
  readonly cube: boolean;
  readonly dice: OnlineScheme;
  readonly clock: ClockPreset;
  readonly listed: boolean;
}

export interface Occupant extends Player {
  readonly tokenHash: string;
}

function timingOf(config: Config, listed: boolean): Timing {
  const ms = (seconds: number): number => Math.round(seconds * 1000);
  return {
    joinMs: ms(listed ? config.LISTED_SECONDS : config.INVITE_SECONDS),
    setupMs: ms(config.SETUP_SECONDS),
    offsetMs: ms(config.OFFSET_SECONDS),
    startMs: ms(config.START_SECONDS),
    lifetimeMs: ms(config.MATCH_SECONDS),
  };
}

/** Stores a new match. A rematch is opened with both seats already taken. */
export async function openMatch(
  services: Services,
  settings: MatchSettings,
  white: Occupant,
  black?: Occupant,
): Promise<{ row: MatchRow; invite: string }> {
  const { config, store, sealer, signer, commits, metrics, log } = services;
  if (!config.DICE_SCHEMES.includes(settings.dice)) {
    const message = `This server offers ${config.DICE_SCHEMES.join(', ')} dice, not ${settings.dice}.`;
    throw new RefusedError({ code: 'scheme-not-offered', message });
  }
  const [id, invite, password] = [randomToken(16), randomToken(16), randomPassword()];
  const number = await store.newMatchNumber();
  // A copy: the room keeps it, and a small Buffer would keep the whole pool that it was cut from.
  const sealedPassword = new Uint8Array(sealer.seal(passwordLabel(number), password));
  const now = Date.now();
  const event: EventOf<'match-created'> = {
    seq: 1,
    at: now,
    type: 'match-created',
    white: { name: white.name, bot: white.bot },
    terms: {
      ...settings,
      id,
      number,
      clock: clockTerms(settings.clock, settings.length),
      timing: timingOf(config, settings.listed),
      passwordHash: nativeSha256(password),
    },
  };
  const state = initialState(event);
  const joined = black && { type: 'player-joined' as const, black: { name: black.name, bot: black.bot } };
  const later = await decide(
    state,
    joined,
    { now, paused: 0 },
    new Vault(services, { number, sealedPassword }),
  );

  const row = {
    ...settings,
    ...progressOf(later.at(-1)?.state ?? state, black?.tokenHash ?? null),
    id,
    number,
    createdAt: new Date(now),
    inviteHash: nativeSha256(invite),
    whiteName: white.name,
    whiteBot: white.bot,
    whiteTokenHash: white.tokenHash,
    sealedPassword,
  };
  const { change } = draftOf(
    { tip: EMPTY_TIP, state, row, signer },
    { decision: [{ event, state }, ...later] },
    null,
  );
  const result = await commits.commit({ ...change, row });
  if (result === 'conflict') throw new Error(`Match number ${number} is already in the database.`);
  metrics.matchesCreated.inc({ dice: settings.dice });
  log.info({ match: number, variant: settings.variant, dice: settings.dice }, 'match created');
  return { row, invite };
}
