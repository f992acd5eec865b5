import { CircleUser, LogIn, LogOut } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { Link } from 'wouter';
import { useText } from '../i18n.js';
import { endSearch } from '../matchmaking/search.js';
import { useNews } from '../news/use-live.js';
import { useSite } from '../ui/site.js';
import { Toast } from '../ui/toast.js';
import { headerText } from './header-text.js';
import { askSession, useMe } from './session.js';

/** It is on every page, so it is also what keeps the page's idea of the session true. */
export function AccountLink(): ReactNode {
  const t = useText(headerText);
  const [isOffered, me] = [useSite(({ members }) => members), useMe()];
  const [hasEnded, setHasEnded] = useState(false);
  const check = async (): Promise<void> => {
    if (!(await askSession())) return;
    // A member's search must not go on as a guest's.
    endSearch();
    setHasEnded(true);
  };
  const checkFirst = useEffectEvent(check);
  useEffect(() => void checkFirst(), []);
  useNews(me ? ['me'] : [], check);
  if (me && hasEnded) setHasEnded(false);
  const label = t(me ? 'account' : 'signIn');
  return (
    isOffered && (
      <>
        <Link href="/account" className="button quiet icon" aria-label={label} title={label}>
          {me ? <CircleUser /> : <LogIn />}
        </Link>
        {hasEnded && (
          <Toast icon={LogOut} tone="warn" onClose={() => setHasEnded(false)}>
            <p>{t('ended')}</p>
          </Toast>
        )}
      </>
    )
  );
}
