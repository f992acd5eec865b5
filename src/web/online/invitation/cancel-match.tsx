import { type ReactNode, useState } from 'react';
import type { MatchClient } from '../../../sdk/match-client.js';
import { useText } from '../../i18n.js';
import { Confirm } from '../../ui/dialog.js';
import { ErrorNotice } from '../../ui/notice.js';
import { useAction } from '../../ui/use-action.js';
import { invitationText } from './text.js';

/** It asks first, since it stands where the button that led here stood. */
export function CancelMatch({ client }: { client: MatchClient }): ReactNode {
  const t = useText(invitationText);
  const [isAsking, setIsAsking] = useState(false);
  const { run, error } = useAction();
  return (
    <>
      <ErrorNotice error={error} />
      <button type="button" className="button quiet compact" onClick={() => setIsAsking(true)}>
        {t('cancelMatch')}
      </button>
      {isAsking && (
        <Confirm
          title={t('cancelMatch')}
          action={t('callOff')}
          onClose={() => setIsAsking(false)}
          onConfirm={() => run(() => client.resignMatch())}
        >
          <p>{t('cancelMeans')}</p>
        </Confirm>
      )}
    </>
  );
}
