import './notice-bar.css';
import { Megaphone, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { SiteNotice } from '../../api/notice.js';
import { useLanguage, useText } from '../i18n.js';
import { IconButton } from '../ui/icon-button.js';
import { uiText } from '../ui/text.js';
import { noticeText } from './notice-text.js';

const CLOSED = 'fairgammon-notice-closed';

/** Some browsers deny a frame all storage. */
function tabStorage(): Storage | undefined {
  try {
    return sessionStorage;
  } catch {
    return undefined;
  }
}

/** Once closed, it stays so in this tab until it says something else. */
export default function NoticeBar({ notice, drainingSince }: SiteNotice): ReactNode {
  const [t, ui, language] = [useText(noticeText), useText(uiText), useLanguage()];
  const [closed, setClosed] = useState(() => tabStorage()?.getItem(CLOSED));
  const mark = JSON.stringify([notice, drainingSince]);
  if (closed === mark) return null;
  const close = (): void => {
    setClosed(mark);
    tabStorage()?.setItem(CLOSED, mark);
  };
  return (
    <div className="notice-bar" data-tone="warn" role="alert">
      <Megaphone />
      <div>
        {notice && <p dir="auto">{(language === 'ru' && notice.russian) || notice.text}</p>}
        {drainingSince && <p>{t('draining')}</p>}
      </div>
      <IconButton icon={X} label={ui('close')} onClick={close} />
    </div>
  );
}
