import { Siren, UserX } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { opponentOf } from '../../../game/rules/index.js';
import type { MatchView } from '../../../sdk/view.js';
import { BlockButton } from '../../accounts/block-button.js';
import { profilePath, useMe } from '../../accounts/session.js';
import { useLanguage, useText } from '../../i18n.js';
import { DialogButton } from '../../ui/dialog.js';
import { describeError } from '../../ui/error-text.js';
import { sendJson } from '../../ui/get-json.js';
import { IconButton } from '../../ui/icon-button.js';
import { Toast } from '../../ui/toast.js';
import { reportText } from './opponent-tools-text.js';

export default function OpponentTools({
  view: { state, seat },
  token,
}: {
  view: MatchView;
  token: string;
}): ReactNode {
  const [t, language, me] = [useText(reportText), useLanguage(), useMe()];
  const [outcome, setOutcome] = useState<{ error?: unknown }>();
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
      {me && opponent && (
        <DialogButton label={t('opponent')} title={state[other]?.name} icon={UserX} isBare>
          <p>{t('blockMeans')}</p>
          <div className="row">
            <BlockButton member={opponent} />
            <a className="button" href={profilePath(opponent)} target="_blank" rel="noopener">
              {t('profile')}
            </a>
          </div>
        </DialogButton>
      )}
      {outcome && (
        <Toast icon={Siren} tone={outcome.error ? 'bad' : 'good'} onClose={() => setOutcome(undefined)}>
          <p>{outcome.error ? describeError(outcome.error, language) : `${t('reported')}. ${t('seen')}`}</p>
        </Toast>
      )}
    </>
  );
}
