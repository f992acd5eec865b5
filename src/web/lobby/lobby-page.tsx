import './lobby.css';
import { lazy, type ReactNode } from 'react';
import useSWR from 'swr';
import { Link } from 'wouter';
import { useMe } from '../accounts/session.js';
import { useText } from '../i18n.js';
import { heldSeats } from '../online/seats.js';
import { OptionalPart } from '../ui/optional-part.js';
import { useMayCreateMatches, useSite } from '../ui/site.js';
import { useTitle } from '../ui/title.js';
import { VariantChoice } from '../ui/variant-choice.js';
import { Activity, RunningMatches } from './activity.js';
import { FoldedOptions } from './folded-options.js';
import { chooseVariant, useMatchOptions } from './match-options.js';
import { OpenTableList } from './open-tables.js';
import { OpeningBoard } from './opening-board.js';
import { lobbyText } from './text.js';
import { useLobby } from './use-lobby.js';
import { WaysToPlay } from './ways-to-play.js';

const MyMatches = lazy(async () => ({ default: (await import('./my-matches.js')).MyMatches }));
const OtherDevices = lazy(() => import('../accounts/other-devices.js'));
const RecentOpponents = lazy(() => import('../opponents/recent-opponents.js'));

export function LobbyPage(): ReactNode {
  const t = useText(lobbyText);
  const me = useMe();
  const lobby = useLobby();
  const { data: seats } = useSWR('held seats', heldSeats, { dedupingInterval: 0 });
  const variant = useMatchOptions((options) => options.variant);
  const mayCreate = useMayCreateMatches();
  const isForMembers = useSite(({ matchCreation, members }) => members && matchCreation === 'members');
  useTitle(t('title'));
  return (
    <div className="page lobby">
      <div className="welcome">
        <div className="welcome-words">
          <h1>{t('title')}</h1>
          <p className="lead">
            {t('trust')} <Link href="/dice">{t('how')}</Link>
          </p>
        </div>
        <OpeningBoard />
        <div className="stack tight welcome-choices">
          <VariantChoice value={variant} onChange={chooseVariant} />
          <WaysToPlay />
          {mayCreate ? (
            <FoldedOptions />
          ) : (
            <p className="muted">{t(isForMembers ? 'byMembersOnly' : 'byHostOnly')}</p>
          )}
          {lobby.data && <Activity {...lobby.data} />}
        </div>
      </div>
      <div className="lobby-lists">
        <OptionalPart>{me && mayCreate && <RecentOpponents member={me.number} />}</OptionalPart>
        <OptionalPart>{seats?.length ? <MyMatches /> : null}</OptionalPart>
        <OptionalPart>{me && <OtherDevices />}</OptionalPart>
        {mayCreate && <OpenTableList lobby={lobby} />}
        {lobby.data && <RunningMatches {...lobby.data} />}
      </div>
      <p className="muted">
        {t('newHere')} <Link href="/help">{t('learn')}</Link>
      </p>
    </div>
  );
}
