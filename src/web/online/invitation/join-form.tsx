import './invitation.css';
import { type ReactNode, type SubmitEvent, useState } from 'react';
import { schemeOf } from '../../../game/dice/index.js';
import { noteTerms } from '../../../sdk/noted-terms.js';
import { useText } from '../../i18n.js';
import { NameField } from '../../lobby/name-field.js';
import { NamedSchemeLimits } from '../../schemes/scheme-limits.js';
import { Toggle } from '../../ui/fields.js';
import { ErrorNotice, Notice } from '../../ui/notice.js';
import { useTitle } from '../../ui/title.js';
import { useAction } from '../../ui/use-action.js';
import type { Invited } from '../arrive.js';
import { loadTable } from '../lazy-table.js';
import { forgetSecretsInAddress } from '../links.js';
import { MatchTerms } from './match-terms.js';
import { invitationText } from './text.js';
import { usePresence } from './use-presence.js';

/** The terms of a match, to be read before sitting down. */
export function JoinForm({ summary, secrets, isOwn, onSeated }: Invited & { onSeated(): void }): ReactNode {
  const t = useText(invitationText);
  const { isPending, error, run } = useAction();
  const { id, white, dice } = summary;
  const { isLoadable } = schemeOf(dice);
  const [trustsHost, setTrustsHost] = useState(false);
  const isHostThere = usePresence(id)?.white;
  // At a table in the lobby there is no accepting in advance.
  const isAhead = isHostThere === false && !summary.listed;
  useTitle(t('invitation'));

  const goToSeat = (): void => {
    forgetSecretsInAddress();
    onSeated();
  };
  const onSubmit = (event: SubmitEvent): void => {
    event.preventDefault();
    run(async () => {
      const { acceptInvitation } = await loadTable();
      noteTerms(id, summary);
      await acceptInvitation(id, secrets);
      goToSeat();
    });
  };

  return (
    <div className="page invitation">
      <form className="card inlaid stack" onSubmit={onSubmit}>
        <h1>{t('invitation')}</h1>
        <MatchTerms opponent={white} terms={summary} />
        <p className="presence" data-there={isHostThere} role="status">
          {isHostThere !== undefined &&
            t(isHostThere ? 'isThere' : isAhead ? 'hostAway' : 'isAway', { name: white.name })}
        </p>
        {isOwn && <Notice>{t('ownInvitation')}</Notice>}
        <NameField />
        {isLoadable && (
          <>
            <Notice tone="warn">{t('loadable', { name: white.name })}</Notice>
            <Toggle label={t('trustHost')} checked={trustsHost} onChange={setTrustsHost} />
          </>
        )}
        <ErrorNotice error={error} />
        <button type="submit" className="button primary" disabled={isPending || (isLoadable && !trustsHost)}>
          {t(isAhead ? 'accept' : 'sitDown')}
        </button>
        {isOwn && (
          <button type="button" className="button" onClick={goToSeat}>
            {t('backToSeat')}
          </button>
        )}
        <NamedSchemeLimits scheme={dice} />
      </form>
    </div>
  );
}
