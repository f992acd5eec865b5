import './lobby.css';
import { ShieldCheck } from 'lucide-react';
import { lazy, type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { useMe } from '../accounts/session.js';
import { useText } from '../i18n.js';
import { OptionalPart } from '../ui/optional-part.js';
import { useMayCreateMatches, useSite } from '../ui/site.js';
import { useTitle } from '../ui/title.js';
import { FoldedOptions } from './folded-options.js';
import { RunningMatches } from './listed-matches.js';
import { MyMatches } from './my-matches.js';
import { OpenTables } from './open-tables.js';
import { OpeningBoard } from './opening-board.js';
import { lobbyText } from './text.js';
import { WaysToPlay } from './ways-to-play.js';

const OtherDevices = lazy(() => import('../accounts/other-devices.js'));
const BotMatchDialog = lazy(() => import('../online/local-bot/bot-match-dialog.js'));

export function LobbyPage(): ReactNode {
  const t = useText(lobbyText);
  const [isTrying, setIsTrying] = useState(false);
  const me = useMe();
  const siteName = useSite(({ name }) => name);
  const mayCreate = useMayCreateMatches();
  const isForMembers = useSite(({ matchCreation, members }) => members && matchCreation === 'members');
  useTitle(t('title'));
  return (
    <div className="page lobby">
      <div className="welcome">
        <div className="welcome-words">
          <p className="site-name">{siteName}</p>
          <h1>{t('title')}</h1>
          <p className="lead">
            {t('trust')} <Link href="/dice">{t('how')}</Link>
          </p>
        </div>
        <OpeningBoard />
        <div className="stack tight welcome-choices">
          <WaysToPlay />
          {mayCreate ? (
            <FoldedOptions />
          ) : (
            <p className="muted">{t(isForMembers ? 'byMembersOnly' : 'byHostOnly')}</p>
          )}
          <p className="muted small">
            <Link href="/log">{t('publicLog')}</Link>
          </p>
        </div>
      </div>
      <div className="lobby-lists">
        <MyMatches />
        <OptionalPart>{me && <OtherDevices />}</OptionalPart>
        {mayCreate && <OpenTables />}
        <RunningMatches />
      </div>
      {mayCreate && (
        <p className="try-proof">
          <button type="button" className="button quiet compact" onClick={() => setIsTrying(true)}>
            <ShieldCheck />
            {t('tryProof')}
          </button>
        </p>
      )}
      <OptionalPart>{isTrying && <BotMatchDialog onClose={() => setIsTrying(false)} />}</OptionalPart>
    </div>
  );
}
