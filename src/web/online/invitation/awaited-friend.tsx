import type { ReactNode } from 'react';
import { opponentOf, type Seat } from '../../../game/rules/index.js';
import type { MatchClient } from '../../../sdk/match-client.js';
import { useText } from '../../i18n.js';
import { CallFriend } from './call-friend.js';
import { CancelMatch } from './cancel-match.js';
import { invitationText } from './text.js';

/** The invitation is accepted, and one of the two is at the board alone. */
export function AwaitedFriend({ client, seat }: { client: MatchClient; seat: Seat }): ReactNode {
  const t = useText(invitationText);
  const { state } = client.view;
  const { id } = state.terms;
  return (
    <div className="stack tight awaited-players">
      <h2 role="status">{t('isAway', { name: state[opponentOf(seat)]?.name ?? '' })}</h2>
      <p className="muted small">{t('startsWhenBoth', { until: new Date(state.timerAt ?? state.at) })}</p>
      <CallFriend id={id} />
      <CancelMatch client={client} />
    </div>
  );
}
