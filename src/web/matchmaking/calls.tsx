import { Zap } from 'lucide-react';
import { lazy, type ReactNode } from 'react';
import { Link } from 'wouter';
import { useMe } from '../accounts/session.js';
import { useText } from '../i18n.js';
import { callText } from './call-text.js';
import { useSearch } from './search.js';

const SearchCall = lazy(() => import('./search-call.js'));
const ChallengeCall = lazy(() => import('./challenge-call.js'));

export function PlayNow(): ReactNode {
  const t = useText(callText);
  return (
    <Link href="/play?start" className="way">
      <Zap />
      <strong>{t('playNow')}</strong> <span>{t('playNowHint')}</span>
    </Link>
  );
}

export function Calls(): ReactNode {
  const [wish, me] = [useSearch((search) => search.wish), useMe()];
  return (
    <>
      {wish && <SearchCall wish={wish} />}
      {me && <ChallengeCall member={me.number} />}
    </>
  );
}
