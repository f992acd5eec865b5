import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { useLocationProperty } from 'wouter/use-browser-location';
import type { ClubDetails, ClubList } from '../../api/clubs.js';
import { tokenInLink } from '../../api/sign-up-invitations.js';
import { SignedIn } from '../accounts/signed-in.js';
import { useText } from '../i18n.js';
import { Notice } from '../ui/notice.js';
import { PageHeading } from '../ui/page-heading.js';
import { ask, useClubAnswer } from './api.js';
import { DetailsForm } from './details-form.js';
import { clubText } from './text.js';

/** An admin's link is spent only with the form, so that to open it costs nothing. */
export function NewClubPage(): ReactNode {
  const t = useText(clubText);
  const [, navigate] = useLocation();
  const invite = useLocationProperty(() => tokenInLink(location.hash) ?? '');
  const { data } = useClubAnswer<ClubList>(!invite && '/clubs', ['clubs']);
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  const blank = { name: '', description: '', rules: '', timeZone, isPublic: false };

  const found = async (details: Partial<ClubDetails>): Promise<void> => {
    if (invite) await ask('POST /me/organiser', { invite });
    const { id } = await ask<{ id: string }>('POST /clubs', { ...blank, ...details });
    navigate(`/clubs/${id}`, { replace: true });
  };

  return (
    <div className="page narrow club">
      <SignedIn why={t('signUpToFound')}>
        <PageHeading title={t('found')} lead={t('lead')} />
        {data?.mayCreate === false ? (
          <Notice>{t('whoFounds')}</Notice>
        ) : (
          <div className="card">
            <DetailsForm action={t('create')} initial={blank} onSubmit={found} />
          </div>
        )}
      </SignedIn>
    </div>
  );
}
