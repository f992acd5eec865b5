import { lazy, type ReactNode, useEffect } from 'react';
import { useMe } from '../accounts/session.js';
import { resumeSearch, useSearch } from './search.js';

const SearchCall = lazy(() => import('./search-call.js'));
const ChallengeCall = lazy(() => import('./challenge-call.js'));

export function Calls(): ReactNode {
  const [wish, me] = [useSearch((search) => search.wish), useMe()];
  useEffect(resumeSearch, []);
  return (
    <>
      {wish && <SearchCall wish={wish} />}
      {me && <ChallengeCall member={me.number} />}
    </>
  );
}
