import '../lobby/lobby.css';
import { lazy, type ReactNode, useState } from 'react';
import { useText } from '../i18n.js';
import { MyMatches } from '../lobby/my-matches.js';
import { OptionalPart } from '../ui/optional-part.js';
import { useMayCreateMatches } from '../ui/site.js';
import { fairText } from './fair-text.js';

const BotMatchDialog = lazy(() => import('../online/local-bot/bot-match-dialog.js'));

/** The ways to a verdict that need no file: a match that was played here, or one that is played for the purpose. */
export function OwnMatches(): ReactNode {
  const t = useText(fairText);
  const mayCreate = useMayCreateMatches();
  const [isTrying, setIsTrying] = useState(false);
  return (
    <>
      <MyMatches hint={t('ownMatches')} />
      {mayCreate && (
        <p>
          <button type="button" className="button" onClick={() => setIsTrying(true)}>
            {t('tryIt')}
          </button>
        </p>
      )}
      <OptionalPart>{isTrying && <BotMatchDialog onClose={() => setIsTrying(false)} />}</OptionalPart>
    </>
  );
}
