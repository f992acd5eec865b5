import { type ReactNode, useEffect } from 'react';
import useSWR from 'swr';
import type { DefaultParams } from 'wouter';
import { applyLinkPreferences, IS_FRAMED, usePostToParent } from '../framing.js';
import { useText } from '../i18n.js';
import { secretsInAddress } from '../online/links.js';
import { heldSeats } from '../online/seats.js';
import { NotFound } from '../ui/not-found.js';
import { ErrorNotice, Loading, Notice } from '../ui/notice.js';
import { AppointmentCard } from './appointment-card.js';
import { pairingText } from './text.js';
import { useAppointment } from './use-appointment.js';
import { useGoToTable } from './use-go-to-table.js';

function Waiting({ pairing, token }: { pairing: string; token: string }): ReactNode {
  const { data: appointment, error } = useAppointment({ pairing, token }, true);
  const unseated = useGoToTable(appointment, token);
  const { match, result } = appointment ?? {};
  usePostToParent(result && !match ? { type: 'fairgammon:ended', ...result } : undefined);

  if (!appointment) return error ? <NotFound error={error} /> : <Loading />;
  return (
    <AppointmentCard appointment={appointment}>
      <ErrorNotice error={error ?? unseated} />
    </AppointmentCard>
  );
}

/** Some browsers deny a frame all storage, where others only keep it apart. */
function LeaveFrame(): ReactNode {
  const t = useText(pairingText);
  return (
    <div className="page narrow">
      <Notice>{t('noStorage')}</Notice>
      <p>
        <a className="button primary" href={location.href} target="_blank" rel="noopener">
          {t('ownTab')}
        </a>
      </p>
    </div>
  );
}

/** Where a paired player waits for the match. The token stays in the address, so a reload finds it there. */
export default function WaitingPage({ params: { id = '' } }: { params: DefaultParams }): ReactNode {
  const t = useText(pairingText);
  useEffect(applyLinkPreferences, []);
  const { token } = secretsInAddress();
  // Before checking in: a match that begins where no receipt can be kept would be lost.
  const storage = useSWR('seats', heldSeats, { shouldRetryOnError: false });
  if (!token) {
    return (
      <NotFound>
        <Notice tone="warn">{t('linkCut')}</Notice>
      </NotFound>
    );
  }
  if (storage.error) return IS_FRAMED ? <LeaveFrame /> : <NotFound error={storage.error} />;
  return storage.data ? <Waiting key={id + token} pairing={id} token={token} /> : <Loading />;
}
