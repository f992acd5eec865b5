// A match has one free seat. So the token that takes it is kept from before the request, whose answer may be lost.
import { joinMatch } from '../../../sdk/api.js';
import { isRetryable } from '../../../sdk/error.js';
import type { LinkSecrets } from '../../../sdk/link-secrets.js';
import { usePreferences } from '../../preferences.js';
import { randomHex } from '../../ui/random-hex.js';
import { SERVER } from '../links.js';
import { type HeldSeat, takeSeat } from '../seats.js';

type Invitation = Pick<LinkSecrets, 'invite' | 'host'>;

interface Acceptance extends Invitation {
  readonly name: string;
  readonly token: string;
}

const keyOf = (id: string): string => `fairgammon-acceptance:${id}`;

function unanswered(id: string): Acceptance | null {
  return JSON.parse(localStorage.getItem(keyOf(id)) ?? 'null');
}

async function send(id: string, { host, ...request }: Acceptance): Promise<HeldSeat> {
  const held = await takeSeat({ ...(await joinMatch(SERVER, id, request)), opponentKey: host });
  localStorage.removeItem(keyOf(id));
  return held;
}

export function acceptInvitation(id: string, { invite, host }: Invitation): Promise<HeldSeat> {
  const token = unanswered(id)?.token ?? randomHex(24);
  const acceptance = { name: usePreferences.getState().name, token, invite, host };
  localStorage.setItem(keyOf(id), JSON.stringify(acceptance));
  return send(id, acceptance);
}

/** For a match whose seats are both taken. Gives the seat, if it was this browser that took it. */
export async function finishAcceptance(id: string): Promise<HeldSeat | undefined> {
  const acceptance = unanswered(id);
  if (!acceptance) return undefined;
  return send(id, acceptance).catch((error) => {
    if (isRetryable(error)) throw error;
    return void localStorage.removeItem(keyOf(id));
  });
}
