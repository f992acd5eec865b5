import type { Ticket } from '../../game/protocol/index.js';
import { FairgammonError, isRetryable } from '../../sdk/error.js';
import { seatKeyOf } from '../../sdk/local-state.js';
import { MatchClient } from '../../sdk/match-client.js';
import type { ClientOptions } from '../../sdk/options.js';
import { getJson } from '../ui/get-json.js';

function isSignedOut(error: unknown): boolean {
  return error instanceof FairgammonError && error.code === 'signed-out';
}

/**
 * A member's token for a seat ends with the session. One who has signed in again gets a new token, and goes on
 * with the receipt and the signing key that this browser has kept. Gives the token that now holds the seat.
 */
export async function connectOrRenew(
  options: ClientOptions,
): Promise<{ client: MatchClient; token: string | undefined }> {
  const { id, token, store, key } = options;
  try {
    return { client: await MatchClient.connect(options), token };
  } catch (error) {
    if (!(token && store && isSignedOut(error))) throw error;
    const renewed = await getJson<Ticket>(`/me/matches/${id}/seat`).catch((cause) =>
      Promise.reject(isRetryable(cause) ? cause : error),
    );
    const { secret } = await seatKeyOf(store, token, key);
    return {
      client: await MatchClient.connect({ ...options, token: renewed.token, key: secret }),
      token: renewed.token,
    };
  }
}

/** Resolves if the server takes the seat away from this client, and otherwise never. */
export function untilSignedOut(client: MatchClient): Promise<void> {
  return new Promise(
    (resolve) => void client.until(() => false).catch((error) => isSignedOut(error) && resolve()),
  );
}
