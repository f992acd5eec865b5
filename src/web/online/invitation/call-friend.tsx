import { Share2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLanguage, useText } from '../../i18n.js';
import { CopyButton } from '../../ui/copy-button.js';
import { matchLink } from '../links.js';
import { invitationText } from './text.js';

/** A ready message for a friend who is not at the board. The link has no secret: their browser holds their seat. */
export function CallFriend({ id }: { id: string }): ReactNode {
  const t = useText(invitationText);
  const [text, url] = [t('atTheBoard'), matchLink(id, {}, useLanguage())];
  if (!('share' in navigator))
    return <CopyButton text={`${text} ${url}`} label={t('copyMessage')} className="button" />;
  // Closing the sheet without sending is a rejection too.
  const share = (): Promise<void> => navigator.share({ text, url }).catch(() => {});
  return (
    <button type="button" className="button" onClick={share}>
      <Share2 />
      {t('sendMessage')}
    </button>
  );
}
