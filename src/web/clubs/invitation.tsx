import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import useSWR from 'swr';
import type { ClubCard } from '../../api/clubs.js';
import { SignedIn } from '../accounts/signed-in.js';
import { useText } from '../i18n.js';
import { NotFound } from '../ui/not-found.js';
import { Loading } from '../ui/notice.js';
import { PageHeading } from '../ui/page-heading.js';
import { ask } from './api.js';
import { Prose } from './parts.js';
import { clubText } from './text.js';

interface InvitationProps {
  readonly id: string;
  readonly invite: string;
  /** It is not yet known whether the visitor belongs already. */
  readonly isWaiting: boolean;
  onJoined(): unknown;
}

function Joining({ id, invite, onJoined }: InvitationProps): ReactNode {
  const [error, setError] = useState<unknown>();
  const join = useEffectEvent(() => ask(`POST /clubs/${id}/join`, { invite }).then(onJoined, setError));
  useEffect(() => void join(), []);
  return error ? <NotFound error={error} /> : <Loading />;
}

/** What the invitation is to. Whoever presses Join without an account makes one on the way. */
export function Invitation(props: InvitationProps): ReactNode {
  const { id, invite, isWaiting } = props;
  const t = useText(clubText);
  const [isJoining, setIsJoining] = useState(false);
  const { data: card, error } = useSWR(
    [id, invite],
    () => ask<ClubCard>(`POST /clubs/${id}/preview`, { invite }),
    {
      shouldRetryOnError: ({ retryable }) => retryable,
    },
  );
  if (isWaiting && !isJoining) return <Loading />;
  if (!card) return error ? <NotFound error={error} /> : <Loading />;
  const organisers = card.organisers.map(({ name }) => name).join(', ');
  return (
    <div className="page narrow club">
      {isJoining ? (
        <SignedIn why={t('signUpToJoin', { name: card.name })}>
          <Joining {...props} />
        </SignedIn>
      ) : (
        <>
          <PageHeading title={card.name} lead={t('invited', { count: card.memberCount })} />
          <Prose>{card.description}</Prose>
          {organisers && <p className="muted">{t('runBy', { organisers })}</p>}
          <p>
            <button type="button" className="button primary" onClick={() => setIsJoining(true)}>
              {t('join')}
            </button>
          </p>
          {card.rules && (
            <section className="stack tight">
              <h2>{t('rules')}</h2>
              <Prose>{card.rules}</Prose>
            </section>
          )}
        </>
      )}
    </div>
  );
}
