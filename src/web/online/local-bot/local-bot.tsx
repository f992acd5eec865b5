import './local-bot.css';
import { type ReactNode, useEffect, useState } from 'react';
import { useLanguage, useText } from '../../i18n.js';
import { describeError } from '../../ui/error-text.js';
import { Notice } from '../../ui/notice.js';
import { playSeat } from './play-seat.js';
import { botText } from './text.js';

/** Plays the bot's seat for as long as it is on the page, and says so. */
export default function LocalBot({ id, token }: { id: string; token: string }): ReactNode {
  const t = useText(botText);
  const language = useLanguage();
  const [error, setError] = useState<unknown>();
  useEffect(() => {
    if (error) return undefined;
    const leaving = new AbortController();
    playSeat(id, token, leaving.signal).catch((cause) => leaving.signal.aborted || setError(cause));
    return () => leaving.abort();
  }, [id, token, error]);

  if (!error) return <p className="local-bot small muted">{t('here')}</p>;
  return (
    <div className="local-bot">
      <Notice tone="bad">
        <div className="row spread">
          {t('stopped')} {describeError(error, language)}
          <button type="button" className="button compact" onClick={() => setError(undefined)}>
            {t('restart')}
          </button>
        </div>
      </Notice>
    </div>
  );
}
