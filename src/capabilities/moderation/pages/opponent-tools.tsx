import { Siren, UserX } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { MatchView } from '../../../client/view.js';
import { opponentOf } from '../../../rules/index.js';
import { useLanguage, useText } from '../../../web/i18n.js';
import { Dialog } from '../../../web/ui/dialog.js';
import { describeError } from '../../../web/ui/error-text.js';
import { sendJson } from '../../../web/ui/get-json.js';
import { IconButton } from '../../../web/ui/icon-button.js';
import { Toast } from '../../../web/ui/toast.js';
import { BlockButton } from '../../members/pages/block-button.js';
import { profilePath, useMe } from '../../members/pages/session.js';
import { reportText } from './text.js';

export default function OpponentTools({
  view: { state, seat },
  token,
}: {
  view: MatchView;
  token: string;
}): ReactNode {
  const [t, language, me] = [useText(reportText), useLanguage(), useMe()];
  const [outcome, setOutcome] = useState<{ error?: unknown }>();
  const [isOpen, setIsOpen] = useState(false);
  const other = opponentOf(seat ?? 'white');
  const opponent = state.members[other];
  const report = (): unknown =>
    sendJson(`POST /matches/${state.terms.id}/report`, undefined, token).then(
      () => setOutcome({}),
      (error) => setOutcome({ error }),
    );
  return (
    <>
      <IconButton icon={Siren} label={t('report')} onClick={report} />
      {me && opponent && <IconButton icon={UserX} label={t('opponent')} onClick={() => setIsOpen(true)} />}
      {outcome && (
        <Toast icon={Siren} tone={outcome.error ? 'bad' : 'good'} onClose={() => setOutcome(undefined)}>
          <p>{outcome.error ? describeError(outcome.error, language) : `${t('reported')}. ${t('seen')}`}</p>
        </Toast>
      )}
      {isOpen && opponent && (
        <Dialog title={state[other]?.name ?? ''} onClose={() => setIsOpen(false)}>
          <p>{t('blockMeans')}</p>
          <div className="row">
            <BlockButton member={opponent} />
            <a className="button" href={profilePath(opponent)} target="_blank" rel="noopener">
              {t('profile')}
            </a>
          </div>
        </Dialog>
      )}
    </>
  );
}
