import type { MatchSummary } from '../../game/protocol/index.js';
import { browserStore } from '../../sdk/browser-store.js';
import type { Seated } from './arrive.js';
import { forgetSecretsInAddress, SERVER, secretsInAddress } from './links.js';
import { connectOrRenew } from './renew-seat.js';
import { type HeldSeat, holdSeat } from './seats.js';
import { watchLink } from './watch-link.js';

/** Takes the seat in the address, or else the one that is held, or else watches. */
export async function connect(
  { id, allowsRematch, privateChat }: MatchSummary,
  held: HeldSeat | undefined,
  signal: AbortSignal,
): Promise<Seated> {
  const secrets = secretsInAddress();
  const heldToken = secrets.token ?? held?.token;
  const { client, token } = await connectOrRenew({
    server: SERVER,
    id,
    token: heldToken,
    store: heldToken ? browserStore(heldToken) : undefined,
    key: secrets.token && secrets.key,
    seen: secrets.seen,
    opponentKey: heldToken === held?.token ? held?.opponentKey : undefined,
    signal,
  });
  watchLink(client, signal);
  const { seat } = client.view;
  const taken = heldToken && seat ? await holdSeat({ id, seat, token: heldToken }) : undefined;
  if (!signal.aborted) forgetSecretsInAddress();
  const isTooLate = !token && secrets.invite !== undefined;
  return {
    type: 'connected',
    client,
    token,
    held: taken,
    isTooLate,
    allowsRematch,
    privateChat,
  };
}
