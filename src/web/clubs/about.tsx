import { type ReactNode, useState } from 'react';
import { useLocation } from 'wouter';
import { useText } from '../i18n.js';
import { ConfirmButton } from '../ui/confirm-button.js';
import { uiText } from '../ui/text.js';
import { ask } from './api.js';
import { DetailsForm } from './details-form.js';
import { type ClubProps, mayManage, Prose } from './parts.js';
import { clubText } from './text.js';

/** The rules, and what is done to the club as a whole. */
export function About({ club, change }: ClubProps): ReactNode {
  const [t, ui] = [useText(clubText), useText(uiText)];
  const [, navigate] = useLocation();
  const [isEditing, setIsEditing] = useState(false);
  const isOwner = club.role === 'owner' && mayManage(club);
  const goAfter = (route: string) => (): Promise<void> => ask(route).then(() => navigate('/clubs'));

  if (isEditing)
    return (
      <div className="card stack tight">
        <DetailsForm
          action={t('save')}
          initial={club}
          onSubmit={(changes) => change('POST', changes).then(() => setIsEditing(false))}
        />
        <button type="button" className="button quiet" onClick={() => setIsEditing(false)}>
          {ui('cancel')}
        </button>
      </div>
    );
  return (
    <>
      <section className="stack tight">
        <h2>{t('rules')}</h2>
        {club.rules ? <Prose>{club.rules}</Prose> : <p className="empty-list">{t('noRules')}</p>}
      </section>
      <div className="row">
        {isOwner ? (
          <>
            <button type="button" className="button compact" onClick={() => setIsEditing(true)}>
              {t('edit')}
            </button>
            <ConfirmButton
              className="button compact"
              label={t('delete')}
              warning={t('deleteMeans')}
              onConfirm={goAfter(`DELETE /clubs/${club.id}`)}
            />
          </>
        ) : (
          club.role && (
            <ConfirmButton
              className="button compact"
              label={t('leave')}
              warning={t('leaveMeans')}
              onConfirm={goAfter(`POST /clubs/${club.id}/leave`)}
            />
          )
        )}
      </div>
      {isOwner && <p className="muted small">{t('ownerLeaves')}</p>}
    </>
  );
}
