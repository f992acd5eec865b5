import '../online/invitation/invitation.css';
import type { ReactNode } from 'react';
import type { Paired } from '../../api/matchmaking.js';
import { opponentOf } from '../../game/rules/index.js';
import { useText } from '../i18n.js';
import { MatchTerms } from '../online/invitation/match-terms.js';
import { useAppointment } from '../pairing/use-appointment.js';
import { Stakes } from '../ratings/stakes.js';
import { useAlert } from '../table/use-alert.js';
import { ActionButton } from '../ui/form.js';
import { ErrorNotice, Loading } from '../ui/notice.js';
import { leaveQueue, useSearch } from './search.js';
import { matchmakingText } from './text.js';

const sitDown = (): void => void useSearch.setState({ isSeated: true });

/** The opponent who has been found, or the match that the player is in already. */
export function Offer({ found, isSeated }: { found: Paired; isSeated: boolean }): ReactNode {
  const t = useText(matchmakingText);
  const { data: offer, error } = useAppointment(found, isSeated);
  useAlert(isSeated ? undefined : t('found'));
  if (!offer) return error ? <ErrorNotice error={error} /> : <Loading />;
  const [own, opponent] = [offer[offer.seat], offer[opponentOf(offer.seat)]];
  const isRunning = offer.match !== null && !isSeated;
  return (
    <section className="card inlaid stack">
      <h2>{t(isRunning ? 'stillPlaying' : 'found')}</h2>
      <MatchTerms opponent={opponent} terms={offer} />
      {offer.rated && own.member && opponent.member && (
        <Stakes own={own.member} opponent={opponent.member} terms={offer} />
      )}
      <ErrorNotice error={error} />
      <div className="row">
        <button type="button" className="button primary" disabled={isSeated} onClick={sitDown}>
          {t(isRunning ? 'backToMatch' : 'sitDown')}
        </button>
        {offer.match === null && (
          <ActionButton className="button" onClick={leaveQueue}>
            {t('decline')}
          </ActionButton>
        )}
      </div>
      {isSeated && <Loading>{t('waitingFor', { name: opponent.name })}</Loading>}
    </section>
  );
}
