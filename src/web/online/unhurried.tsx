// With no clock, either friend may put the match aside at any time, and be called back to it.
import type { ReactNode } from 'react';
import { seatOnClock } from '../../game/match/index.js';
import { opponentOf, type Seat } from '../../game/rules/index.js';
import { isConnected, type MatchView } from '../../sdk/view.js';
import { useText } from '../i18n.js';
import { type OwnSeat, SeatCall } from '../push/seat-call.js';
import { useHasLasted } from '../ui/use-has-lasted.js';
import { CallFriend } from './invitation/call-friend.js';
import { invitationText } from './invitation/text.js';

/** A reload is over sooner. */
const AWAY_MS = 4000;

export function isUnhurried({ state }: MatchView): boolean {
  return state.stage === 'play' && state.terms.clock?.preset === 'none';
}

/** The friend for whom the game waits, once they have been away for a moment. */
export function useMissingFriend(view: MatchView): Seat | undefined {
  const friend = view.seat && opponentOf(view.seat);
  const isMissing =
    friend && isUnhurried(view) && seatOnClock(view.state) === friend && !isConnected(view, friend);
  const missing = isMissing ? friend : undefined;
  return useHasLasted(missing, AWAY_MS) ? missing : undefined;
}

export function MissingFriend({ friend, ...own }: OwnSeat & { friend: Seat }): ReactNode {
  const t = useText(invitationText);
  const { state } = own.client.view;
  return (
    <div className="stack tight awaited-players">
      <h2 role="status">{t('isAway', { name: state[friend]?.name ?? '' })}</h2>
      <CallFriend state={state} friend={friend} />
      <SeatCall {...own} when="turn" />
    </div>
  );
}
