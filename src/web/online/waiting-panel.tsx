import { LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import type { MatchClient } from '../../client/match-client.js';
import { useText } from '../i18n.js';
import { ErrorNotice } from '../ui/notice.js';
import { useAction } from '../ui/use-action.js';
import { LinkField } from './link-field.js';
import { matchLink } from './links.js';
import { onlineText } from './text.js';

export function WaitingPanel({
  client,
  invite,
}: {
  client: MatchClient;
  invite: string | undefined;
}): ReactNode {
  const t = useText(onlineText);
  const { error, run } = useAction();
  const { seat, state } = client.view;
  const { id, listed } = state.terms;
  return (
    <div className="stack">
      <h2 className="panel-title">
        <LoaderCircle className="spinner" />
        {t('waiting')}
      </h2>
      {seat && (invite || listed) && (
        <>
          <p className="muted small">{t(listed ? 'shareListed' : 'sharePrivate')}</p>
          <LinkField label={t('inviteLink')} link={matchLink(id, { invite })} />
        </>
      )}
      {seat && (
        <button
          type="button"
          className="button quiet compact"
          onClick={() => run(() => client.resignMatch())}
        >
          {t('cancelMatch')}
        </button>
      )}
      <ErrorNotice error={error} />
    </div>
  );
}
