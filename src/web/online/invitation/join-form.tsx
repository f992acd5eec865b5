import './invitation.css';
import type { ReactNode, SubmitEvent } from 'react';
import { joinMatch } from '../../../client/api.js';
import { useText } from '../../i18n.js';
import { NameField } from '../../lobby/name-field.js';
import { describeClock } from '../../lobby/terms.js';
import { lobbyText } from '../../lobby/text.js';
import { usePreferences } from '../../preferences.js';
import { SchemeLimits } from '../../schemes/scheme-limits.js';
import { ErrorNotice, Notice } from '../../ui/notice.js';
import { PlayerName } from '../../ui/player-name.js';
import { uiText } from '../../ui/text.js';
import { useTitle } from '../../ui/title.js';
import { useAction } from '../../ui/use-action.js';
import type { Invited } from '../arrive.js';
import { forgetSecretsInAddress, SERVER } from '../links.js';
import { takeSeat } from '../seats.js';
import { invitationText } from './text.js';

/** The terms of a match, to be read before sitting down. */
export function JoinForm({
  summary,
  secrets: { invite },
  isOwn,
  onSeated,
}: Invited & { onSeated(): void }): ReactNode {
  const t = useText(invitationText);
  const ui = useText(uiText);
  const lobby = useText(lobbyText);
  const { isPending, error, run } = useAction();
  const { id, white, variant, length, clock, cube, dice } = summary;
  useTitle(t('invitation'));

  const goToSeat = (): void => {
    forgetSecretsInAddress();
    onSeated();
  };
  const onSubmit = (event: SubmitEvent): void => {
    event.preventDefault();
    run(async () => {
      await takeSeat(await joinMatch(SERVER, id, { name: usePreferences.getState().name, invite }));
      goToSeat();
    });
  };

  return (
    <div className="page invitation">
      <form className="card inlaid stack" onSubmit={onSubmit}>
        <h1>{t('invitation')}</h1>
        <dl className="facts">
          <dt>{lobby('opponent')}</dt>
          <dd>
            <PlayerName player={white} />
          </dd>
          <dt>{lobby('variant')}</dt>
          <dd>
            {[ui(variant), ui('points', { count: length }), ui(cube ? 'withCube' : 'withoutCube')].join(', ')}
          </dd>
          <dt>{lobby('clock')}</dt>
          <dd>{describeClock(lobby, clock, length)}</dd>
        </dl>
        {isOwn && <Notice>{t('ownInvitation')}</Notice>}
        <NameField />
        <ErrorNotice error={error} />
        <button type="submit" className="button primary" disabled={isPending}>
          {t('sitDown')}
        </button>
        {isOwn && (
          <button type="button" className="button" onClick={goToSeat}>
            {t('backToSeat')}
          </button>
        )}
        <div>
          <h2 className="label">{ui('diceNamed', { scheme: dice })}</h2>
          <SchemeLimits scheme={dice} />
        </div>
      </form>
    </div>
  );
}
