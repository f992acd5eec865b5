import type { ReactNode } from 'react';
import { opponentOf, type Seat } from '../../../game/rules/index.js';
import { useText } from '../../i18n.js';
import { type OwnSeat, SeatCall } from '../../push/seat-call.js';
import { CallFriend } from './call-friend.js';
import { CancelMatch } from './cancel-match.js';
import { invitationText } from './text.js';

/** The invitation is accepted, and one of the two is at the board alone. */
export function AwaitedFriend({ client, token, seat }: OwnSeat & { seat: Seat }): ReactNode {
  const t = useText(invitationText);
  const { state } = client.view;
  return (
    <div className="stack tight awaited-players">
      <h2 role="status">{t('isAway', { name: state[opponentOf(seat)]?.name ?? '' })}</h2>
      <p className="muted small">{t('startsWhenBoth', { until: new Date(state.timerAt ?? state.at) })}</p>
      <CallFriend state={state} friend={opponentOf(seat)} />
      <SeatCall client={client} token={token} when="friend" />
      <CancelMatch client={client} />
    </div>
  );
}
