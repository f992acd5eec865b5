import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useText } from '../i18n.js';
import { Call } from '../ui/call.js';
import { useAttending } from './attend.js';
import { backText } from './back-text.js';

/** One who lingers over a result is called when the next match is. It does not start until they go back. */
export default function BackToTournament({ id, isPlayer }: { id: string; isPlayer: boolean }): ReactNode {
  const t = useText(backText);
  const { data } = useAttending(isPlayer ? id : undefined, false);
  return (
    <>
      <Link href={`/t/${id}`} className="button primary">
        {t('back')}
      </Link>
      {data?.next && <Call news={t('nextIsReady')} href={`/t/${id}`} action={t('go')} />}
    </>
  );
}
