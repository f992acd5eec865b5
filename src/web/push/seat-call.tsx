import type { ReactNode } from 'react';
import type { MatchClient } from '../../sdk/match-client.js';
import { seatLink } from '../online/links.js';
import { CallMe } from './call-me.js';

export interface OwnSeat {
  readonly client: MatchClient;
  /** A spectator has none. */
  readonly token: string | undefined;
}

/** The offer of a notification, at the table. */
export function SeatCall({ client, token, when }: OwnSeat & { when: 'friend' | 'turn' }): ReactNode {
  return token && <CallMe when={when} token={token} link={seatLink(client, token)} />;
}
