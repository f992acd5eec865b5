// A match between friends starts as soon as both are connected. So a page that nobody is looking at gives up its socket.
import './invitation.css';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { waitsToMeet } from '../../../game/match/index.js';
import type { MatchSummary } from '../../../game/protocol/index.js';
import { opponentOf, type Seat } from '../../../game/rules/index.js';
import type { MatchView } from '../../../sdk/view.js';
import { useText } from '../../i18n.js';
import { useLiveJson } from '../../news/use-live.js';
import { useAlert } from '../../table/use-alert.js';
import { useHasLasted } from '../../ui/use-has-lasted.js';
import { useIsHidden } from '../../ui/use-is-hidden.js';
import { invitationText } from './text.js';
import { usePresence } from './use-presence.js';

/** Long enough to paste the link into a messenger and come back. */
const HIDDEN_MS = 20_000;
const UNTOUCHED_MS = 3 * 60_000;
const SIGNS_OF_LIFE = ['pointerdown', 'keydown', 'visibilitychange'];

function useSignOfLife(isWanted: boolean, onSign: () => void): void {
  const sign = useEffectEvent(() => document.hidden || onSign());
  useEffect(() => {
    const listening = new AbortController();
    for (const type of isWanted ? SIGNS_OF_LIFE : []) document.addEventListener(type, sign, listening);
    return () => listening.abort();
  }, [isWanted]);
}

/** Whether nobody has been at the page for a while, since that began to matter. */
export function useIsUnattended(matters: boolean): boolean {
  const [touches, setTouches] = useState(0);
  useSignOfLife(matters, () => setTouches(touches + 1));
  const isOutOfSight = useHasLasted(useIsHidden() && matters ? 'hidden' : undefined, HIDDEN_MS);
  const isUntouched = useHasLasted(matters ? touches : undefined, UNTOUCHED_MS);
  return isOutOfSight || isUntouched;
}

export function useSteppingAway({ state, seat, connection }: MatchView, onAway: (seat: Seat) => void): void {
  const isUnattended = useIsUnattended(seat !== null && connection !== 'replaced' && waitsToMeet(state));
  useEffect(() => {
    if (seat && isUnattended) onAway(seat);
  }, [seat, isUnattended, onAway]);
}

/** Stands in for the board until the player looks at the page again, and calls them when their friend comes. */
export function SteppedAway({ id, seat, onBack }: { id: string; seat: Seat; onBack(): void }): ReactNode {
  const t = useText(invitationText);
  const name = useLiveJson<MatchSummary>(`/matches/${id}`, `match:${id}`).data?.[opponentOf(seat)]?.name;
  const isThere = usePresence(id)?.[opponentOf(seat)];
  const news = name && t(isThere ? 'isThere' : 'hasAccepted', { name });
  useAlert(isThere ? news : undefined);
  useSignOfLife(true, onBack);
  return (
    <div className="page invitation">
      <section className="card inlaid stack">
        <h1>{news ?? t('waiting')}</h1>
        <p>{t('notWithoutYou')}</p>
        <button type="button" className="button primary" onClick={onBack}>
          {t('iAmHere')}
        </button>
      </section>
    </div>
  );
}
