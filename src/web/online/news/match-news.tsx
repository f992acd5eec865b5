import { Eye } from 'lucide-react';
import { lazy, type ReactNode, useEffect, useEffectEvent, useState, useSyncExternalStore } from 'react';
import { waitsToMeet } from '../../../game/match/index.js';
import type { MatchView } from '../../../sdk/view.js';
import { usePostToParent } from '../../framing.js';
import { useText } from '../../i18n.js';
import { OptionalPart } from '../../ui/optional-part.js';
import { useCall } from '../../ui/title.js';
import { Toast } from '../../ui/toast.js';
import { useIsHidden } from '../../ui/use-is-hidden.js';
import type { Seated } from '../arrive.js';
import { ChatToast } from '../chat/chat-toast.js';
import { amendSeat, type HeldSeat } from '../seats.js';
import { tournamentOf } from '../tournament-of.js';
import { AuthorshipNews } from './authorship-news.js';
import { newsText } from './text.js';

const Cancellation = lazy(() => import('../../tournaments/cancellation.js'));

/** Calls the host from another tab when the guest sits down, until the host has seen it. */
function useGuestCall(held: HeldSeat | undefined, { state: { black } }: MatchView): void {
  const t = useText(newsText);
  const isHidden = useIsHidden();
  const [hasSeenGuest, setHasSeenGuest] = useState(!held?.awaitsOpponent);
  if (black && !isHidden && !hasSeenGuest) setHasSeenGuest(true);
  useCall(black && !hasSeenGuest ? t('hasCome', { name: black.name }) : undefined);
  useEffect(() => {
    if (hasSeenGuest && held?.awaitsOpponent) void amendSeat(held, { awaitsOpponent: false });
  }, [hasSeenGuest, held]);
}

/** Notes that the player has left a running match, so that other pages call them back. */
function useLeaving(held: HeldSeat | undefined, { state, connection, alarm }: MatchView): void {
  const noteLeaving = useEffectEvent((left: HeldSeat) => {
    if (connection === 'replaced' || alarm || !state.black || state.outcome || state.pause.isOn) return;
    void amendSeat(left, waitsToMeet(state) ? { awaitsOpponent: true } : { hasLeft: true });
  });
  useEffect(() => {
    if (!held) return undefined;
    void amendSeat(held, { hasLeft: false });
    return () => noteLeaving(held);
  }, [held]);
}

function TooLate({ view: { state } }: { view: MatchView }): ReactNode {
  const t = useText(newsText);
  const [isRead, setIsRead] = useState(false);
  if (isRead) return null;
  return (
    <Toast icon={Eye} tone="warn" onClose={() => setIsRead(true)}>
      <p>{state.black ? t('invitationUsed', { name: state.black.name }) : t('invitationClosed')}</p>
    </Toast>
  );
}

/** What a player must hear of, wherever on the table they are looking. */
export function MatchNews({ client, held, isTooLate }: Seated): ReactNode {
  const view = useSyncExternalStore(client.subscribe, () => client.view);
  useGuestCall(held, view);
  useLeaving(held, view);
  const { terms, black, result, score, stage, rated } = view.state;
  const tournament = tournamentOf(view);
  usePostToParent(black && { type: 'fairgammon:started', match: terms.id });
  usePostToParent(result && { type: 'fairgammon:ended', match: terms.id, ...result, score: score.points });
  return (
    <>
      {isTooLate && <TooLate view={view} />}
      <AuthorshipNews view={view} />
      {view.seat && <ChatToast view={view} />}
      {view.seat && tournament && stage !== 'ended' && (
        <OptionalPart>
          <Cancellation id={tournament} isRated={!!rated} />
        </OptionalPart>
      )}
    </>
  );
}
