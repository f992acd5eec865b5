import { CircleUser, LogIn } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { Link } from 'wouter';
import { useText } from '../i18n.js';
import { useSite } from '../ui/site.js';
import { headerText } from './header-text.js';
import { askSession, useMe } from './session.js';

export function AccountLink(): ReactNode {
  const t = useText(headerText);
  const [isOffered, me] = [useSite(({ members }) => members), useMe()];
  useEffect(() => void askSession(), []);
  const label = t(me ? 'account' : 'signIn');
  return (
    isOffered && (
      <Link href="/account" className="button quiet icon" aria-label={label} title={label}>
        {me ? <CircleUser /> : <LogIn />}
      </Link>
    )
  );
}
