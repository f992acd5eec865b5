import './notice-bar.css';
import { Megaphone, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { SiteNotice } from '../../api/notice.js';
import { useLanguage, useText } from '../i18n.js';
import { IconButton } from '../ui/icon-button.js';
import { lenientStorage } from '../ui/lenient-storage.js';
import { uiText } from '../ui/text.js';
import { noticeText } from './notice-text.js';

const useClosed = create(
  persist(() => ({ closed: '' }), {
    name: 'fairgammon-notice',
    storage: lenientStorage(() => sessionStorage),
  }),
);

/** Once closed, it stays so in this tab until it says something else. */
export default function NoticeBar({ notice, drainingSince }: SiteNotice): ReactNode {
  const [t, ui, language] = [useText(noticeText), useText(uiText), useLanguage()];
  const { closed } = useClosed();
  const mark = JSON.stringify([notice, drainingSince]);
  if (closed === mark) return null;
  return (
    <div className="notice-bar" data-tone="warn" role="alert">
      <Megaphone />
      <div>
        {notice && <p dir="auto">{(language === 'ru' && notice.russian) || notice.text}</p>}
        {drainingSince && <p>{t('draining')}</p>}
      </div>
      <IconButton icon={X} label={ui('close')} onClick={() => useClosed.setState({ closed: mark })} />
    </div>
  );
}
