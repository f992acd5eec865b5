import './invitation.css';
import type { ReactNode } from 'react';
import { useText } from '../../i18n.js';
import { useTitle } from '../../ui/title.js';
import { invitationText } from './text.js';

/** For a player whose device has the seat's token, but cannot safely open the running game's dice. */
export function DiceElsewhere({ isOtherHistory }: { isOtherHistory: boolean }): ReactNode {
  const t = useText(invitationText);
  useTitle(t('diceElsewhere'));
  return (
    <div className="page invitation">
      <div className="card inlaid stack">
        <h1>{t('diceElsewhere')}</h1>
        <p>{isOtherHistory ? t('otherHistory') : t('bringAcross', { button: t('otherDevice') })}</p>
        {!isOtherHistory && <p className="muted small">{t('nextGameHere')}</p>}
      </div>
    </div>
  );
}
