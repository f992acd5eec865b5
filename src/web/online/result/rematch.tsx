import { Repeat2 } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { useLocation } from 'wouter';
import { rematchOffersIn } from '../../../game/protocol/index.js';
import { opponentOf, type Seat } from '../../../game/rules/index.js';
import type { MatchClient } from '../../../sdk/match-client.js';
import { isConnected, type MatchView, rematchOf } from '../../../sdk/view.js';
import { useText } from '../../i18n.js';
import { ErrorNotice } from '../../ui/notice.js';
import { useAction } from '../../ui/use-action.js';
import { matchPath } from '../links.js';
import { takeSeat } from '../seats.js';
import { resultText } from './text.js';

interface RematchProps {
  readonly client: MatchClient;
  readonly view: MatchView;
  readonly token: string | undefined;
}

export function Rematch({ client, view, token }: RematchProps): ReactNode {
  const t = useText(resultText);
  const [, navigate] = useLocation();
  const { error, run } = useAction();
  const { seat, state, notes } = view;
  const id = rematchOf(view);
  const follow = (rematch: string): void =>
    run(async () => {
      if (token && seat) await takeSeat({ id: rematch, token, seat: opponentOf(seat) });
      navigate(matchPath(rematch));
    });

  // Someone who comes back to read an old verdict is not whisked away to the match after it.
  const [idOnArrival] = useState(id);
  const onAgreed = useEffectEvent(follow);
  useEffect(() => {
    if (id && !idOnArrival && seat) onAgreed(id);
  }, [id, idOnArrival, seat]);

  if (id) {
    return (
      <button type="button" className="button" onClick={() => follow(id)}>
        {t('goToRematch')}
      </button>
    );
  }
  if (!seat || !state.black) return null;
  const hasOffered = (who: Seat): boolean => rematchOffersIn(notes).includes(who);
  // A bot that will play again says so. Any other has left.
  if (state[opponentOf(seat)]?.bot && !hasOffered(opponentOf(seat))) return null;
  if (!isConnected(view, opponentOf(seat))) {
    return (
      <p className="muted small" role="status">
        {t('opponentLeft')}
      </p>
    );
  }
  return (
    <>
      <button
        type="button"
        className="button primary"
        disabled={hasOffered(seat)}
        onClick={() => run(() => client.offerRematch())}
      >
        <Repeat2 />
        <span aria-live="polite">
          {t(
            hasOffered(seat) ? 'rematchOffered' : hasOffered(opponentOf(seat)) ? 'acceptRematch' : 'rematch',
          )}
        </span>
      </button>
      <ErrorNotice error={error} />
    </>
  );
}
