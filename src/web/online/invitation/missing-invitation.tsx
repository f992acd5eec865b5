import './invitation.css';
import type { ReactNode } from 'react';
import type { MatchSummary } from '../../../game/protocol/index.js';
import { useText } from '../../i18n.js';
import { useTitle } from '../../ui/title.js';
import { invitationText } from './text.js';

/** For a guest who was sent the host's address bar, which does not hold the invitation. */
export function MissingInvitation({ summary }: { summary: MatchSummary }): ReactNode {
  const t = useText(invitationText);
  useTitle(t('incomplete'));
  return (
    <div className="page invitation">
      <div className="card inlaid stack">
        <h1>{t('incomplete')}</h1>
        <p>{t('askForLink', { name: summary.white.name })}</p>
        <p className="muted small">{t('stayToWatch')}</p>
      </div>
    </div>
  );
}
