import '../online/invitation/invitation.css';
import type { ReactNode } from 'react';
import { opponentOf } from '../../game/rules/index.js';
import { useLanguage, useText } from '../i18n.js';
import { MatchTerms } from '../online/invitation/match-terms.js';
import { NamedSchemeLimits } from '../schemes/scheme-limits.js';
import { formatClock } from '../ui/format-clock.js';
import { Loading, Notice } from '../ui/notice.js';
import { useTitle } from '../ui/title.js';
import { useNow } from '../ui/use-now.js';
import { pairingText } from './text.js';
import type { TimedAppointment } from './use-appointment.js';

const COUNTED_DOWN_MS = 60 * 60_000;

interface Props {
  readonly appointment: TimedAppointment;
}

function Status({ appointment }: Props): ReactNode {
  const t = useText(pairingText);
  const { seat, match, result, opensAt, checkInBy, skew, isArranged, isHeldUp } = appointment;
  const times = new Intl.DateTimeFormat(useLanguage(), { dateStyle: 'long', timeStyle: 'short' });
  const untilOpen = Date.parse(opensAt) - (useNow(!result) + skew);
  const { name } = appointment[opponentOf(seat)];
  const advice = isHeldUp && untilOpen <= 0 ? 'heldUp' : isArranged ? 'stay' : 'stayFreely';
  if (match) return <Loading>{t('starting')}</Loading>;
  if (result?.reason === 'walkover')
    return <Notice>{t(result.winner === seat ? 'won' : 'lost', { name })}</Notice>;
  if (result?.reason === 'no-show') return <Notice>{t('noShow')}</Notice>;
  if (result) return <Notice>{t(isArranged ? 'cancelled' : 'declined')}</Notice>;
  return (
    <div className="stack tight">
      {untilOpen <= 0 ? (
        <Loading>{t('waitingFor', { name })}</Loading>
      ) : (
        <h2>
          {t('opensAt', { time: times.format(new Date(opensAt)) })}{' '}
          {untilOpen < COUNTED_DOWN_MS && (
            <span role="timer">{t('opensIn', { time: formatClock(untilOpen) })}</span>
          )}
        </h2>
      )}
      <p className="muted">{t(advice, { time: times.format(new Date(checkInBy)) })}</p>
    </div>
  );
}

export function AppointmentCard({ children, ...props }: Props & { children: ReactNode }): ReactNode {
  const t = useText(pairingText);
  const { appointment } = props;
  const { seat, dice } = appointment;
  const title = t('title', { name: appointment[seat].name });
  useTitle(title);
  return (
    <div className="page invitation">
      <section className="card inlaid stack">
        <h1>{title}</h1>
        <MatchTerms opponent={appointment[opponentOf(seat)]} terms={appointment} />
        <Status {...props} />
        {children}
        <NamedSchemeLimits scheme={dice} />
      </section>
    </div>
  );
}
