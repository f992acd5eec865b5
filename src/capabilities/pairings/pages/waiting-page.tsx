import { type ReactNode, useEffect } from 'react';
import { type DefaultParams, useLocation } from 'wouter';
import { dressAsLinkAsks, useTellingParent } from '../../../web/framing.js';
import { useText } from '../../../web/i18n.js';
import { matchPath, secretsInAddress } from '../../../web/online/links.js';
import { takeSeat } from '../../../web/online/seats.js';
import { NotFound } from '../../../web/ui/not-found.js';
import { ErrorNotice, Loading, Notice } from '../../../web/ui/notice.js';
import { useAction } from '../../../web/ui/use-action.js';
import { AppointmentCard } from './appointment-card.js';
import { pairingText } from './text.js';
import { useAppointment } from './use-appointment.js';

function Waiting({ pairing, token }: { pairing: string; token: string }): ReactNode {
  const [, navigate] = useLocation();
  const { appointment, skew = 0, error } = useAppointment(pairing, token);
  const { run, error: unseated } = useAction();
  const { match, seat, result } = appointment ?? {};
  useTellingParent(result && !match ? { type: 'fairgammon:ended', ...result } : undefined);
  useEffect(() => {
    if (!match || !seat) return;
    run(async () => {
      await takeSeat({ id: match, seat, token });
      navigate(matchPath(match) + location.search, { replace: true });
    });
  }, [match, seat, token, run, navigate]);

  if (!appointment) return error ? <NotFound error={error} /> : <Loading />;
  return (
    <AppointmentCard appointment={appointment} skew={skew}>
      <ErrorNotice error={error ?? unseated} />
    </AppointmentCard>
  );
}

/** Where a paired player waits for the match. The token stays in the address, so a reload finds it there. */
export default function WaitingPage({ params: { id = '' } }: { params: DefaultParams }): ReactNode {
  const t = useText(pairingText);
  useEffect(dressAsLinkAsks, []);
  const { token } = secretsInAddress();
  if (token) return <Waiting key={id + token} pairing={id} token={token} />;
  return (
    <NotFound>
      <Notice tone="warn">{t('linkCut')}</Notice>
    </NotFound>
  );
}
