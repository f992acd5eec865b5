import type { MatchSummary } from '../../game/protocol/index.js';
import type { Receipt } from '../../game/record/receipt.js';
import { FairgammonError } from '../../sdk/error.js';
import type { LinkSecrets } from '../../sdk/link-secrets.js';
import type { MatchClient } from '../../sdk/match-client.js';
import { getJson } from '../ui/get-json.js';
import { loadTable } from './lazy-table.js';
import { secretsInAddress } from './links.js';
import { type HeldSeat, seatAt } from './seats.js';

export interface Seated {
  readonly type: 'connected';
  readonly client: MatchClient;
  /** Undefined for a spectator, like `held`. */
  readonly token: string | undefined;
  readonly held: HeldSeat | undefined;
  /** Came by an invitation whose seat was gone, and so only watches. */
  readonly isTooLate: boolean;
  readonly allowsRematch: boolean;
  readonly privateChat: boolean;
}

export interface Invited {
  readonly type: 'invited';
  readonly summary: MatchSummary;
  readonly secrets: LinkSecrets;
  /** This browser already holds the other seat. */
  readonly isOwn: boolean;
}

/** The server cannot show the match, and this browser has its own copy. */
export interface Kept {
  readonly type: 'kept';
  readonly receipt: Receipt;
  /** The server answered that it has no such match. */
  readonly isLost: boolean;
  /** The seat was a member's, whose session on this device has ended. */
  readonly isSignedOut: boolean;
}

export type Arrival =
  | Seated
  | Invited
  | Kept
  /** The running game's dice are on another device, or the server does not show what that one saw. */
  | { readonly type: 'elsewhere'; readonly isOtherHistory: boolean }
  | { readonly type: 'uninvited'; readonly summary: MatchSummary }
  | { readonly type: 'failed'; readonly error: unknown; readonly mayPass: boolean };

async function approach(id: string, held: HeldSeat | undefined, signal: AbortSignal): Promise<Arrival> {
  const secrets = secretsInAddress();
  // Asked even with a seat in hand: a socket would go on trying a server that is down, and say nothing.
  const summary = await getJson<MatchSummary>(`/matches/${encodeURIComponent(id)}`);
  const wantsFreeSeat = !secrets.token && (secrets.invite !== undefined || !held);
  const isOpen = summary.state === 'waiting';
  if (!isOpen || !wantsFreeSeat) {
    const { connect, finishAcceptance } = await loadTable();
    return connect(summary, held ?? (isOpen ? undefined : await finishAcceptance(id)), signal);
  }
  if (!secrets.invite && !summary.listed) return { type: 'uninvited', summary };
  return { type: 'invited', summary, secrets, isOwn: held !== undefined };
}

async function fallBack(error: unknown, held: HeldSeat | undefined): Promise<Arrival> {
  const isRefusal = error instanceof FairgammonError;
  const isOtherHistory = isRefusal && error.code === 'other-history';
  if (isOtherHistory || (isRefusal && error.code === 'secret-missing'))
    return { type: 'elsewhere', isOtherHistory };
  const isLost = isRefusal && error.code === 'not-found';
  const mayPass = isRefusal && error.retryable;
  const isSignedOut = isRefusal && error.code === 'signed-out';
  const receipt =
    held && (isLost || isSignedOut || mayPass) && (await (await loadTable()).keptReceiptOf(held, isLost));
  return receipt ? { type: 'kept', receipt, isLost, isSignedOut } : { type: 'failed', error, mayPass };
}

/** What the match's address leads to, for this browser. */
export async function arrive(id: string, signal: AbortSignal): Promise<Arrival> {
  const held = await seatAt(id);
  return approach(id, held, signal).catch((error) => fallBack(error, held));
}
