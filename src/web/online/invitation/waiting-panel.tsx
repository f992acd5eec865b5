import { LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLanguage, useText } from '../../i18n.js';
import { type OwnSeat, SeatCall } from '../../push/seat-call.js';
import { NamedSchemeLimits } from '../../schemes/scheme-limits.js';
import { matchLink } from '../links.js';
import { CancelMatch } from './cancel-match.js';
import { ShareLink } from './share-link.js';
import { invitationText } from './text.js';

export function WaitingPanel({ client, token, invite }: OwnSeat & { invite: string | undefined }): ReactNode {
  const t = useText(invitationText);
  const language = useLanguage();
  const { seat, state } = client.view;
  const { id, listed, variant, length, dice } = state.terms;
  return (
    <div className="stack">
      <h2 className="panel-title">
        <LoaderCircle className="spinner" />
        {t('waiting')}
      </h2>
      {seat && (invite || listed) && (
        <>
          <p className="muted small">
            {t(listed ? 'shareListed' : 'sharePrivate', { until: new Date(state.timerAt ?? state.at) })}
          </p>
          <ShareLink
            link={matchLink(id, { invite, host: invite && client.keyId }, language)}
            message={t('message', { variant, length })}
          />
        </>
      )}
      <SeatCall client={client} token={token} when="friend" />
      {dice !== 'seeded' && <NamedSchemeLimits scheme={dice} as="h3" />}
      {seat && <CancelMatch client={client} />}
    </div>
  );
}
