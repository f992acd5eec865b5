import './offline.css';
import { type ReactNode, useEffect } from 'react';
import { useSearchParams } from 'wouter';
import { type OfflineSettings, settingsOf } from '../../offline/index.js';
import { useText } from '../i18n.js';
import { ErrorNotice, Loading } from '../ui/notice.js';
import { useTitle } from '../ui/title.js';
import { useAction } from '../ui/use-action.js';
import { KeepOffline } from './keep-offline.js';
import { chosenSettings, isFresh, setUpMatch } from './next-match.js';
import { OfflineTable } from './offline-table.js';
import { useSavedMatch } from './saved-match.js';
import { offlineText } from './text.js';
import { UnreadableSave } from './unreadable-save.js';

function About(): ReactNode {
  const t = useText(offlineText);
  return (
    <div className="page offline-about">
      <section className="stack tight">
        <h2>{t('howTitle')}</h2>
        <ol className="offline-steps">
          <li>{t('howFingerprint')}</li>
          <li>{t('howText')}</li>
          <li>{t('howReveal')}</li>
        </ol>
        <p className="small muted">{t('limits')}</p>
      </section>
      <KeepOffline />
    </div>
  );
}

/**
 * The one match against the computer that this browser keeps. It opens on a board, never on a form.
 * With `?start`, a finished match gives way to a new one.
 */
export default function OfflinePage(): ReactNode {
  const t = useText(offlineText);
  const { match, unreadable } = useSavedMatch();
  const [query, setQuery] = useSearchParams();
  const { error, run } = useAction();
  const isAsked = query.has('start');
  const needsMatch = !unreadable && (isAsked || !match);
  useTitle(t('title'));
  useEffect(() => {
    if (!needsMatch) return;
    run(async () => {
      await setUpMatch(chosenSettings());
      if (isAsked) setQuery({}, { replace: true });
    });
  }, [needsMatch, isAsked, run, setQuery]);

  if (unreadable) return <UnreadableSave {...unreadable} />;
  if (error) return <ErrorNotice error={error} />;
  if (!match || isAsked) return <Loading />;
  const setUp = (settings: OfflineSettings = settingsOf(match)): void => run(() => setUpMatch(settings));
  return (
    <>
      <OfflineTable key={match.events[0]?.hash} match={match} onNewMatch={setUp} />
      {(isFresh(match) || match.state.stage === 'ended') && <About />}
    </>
  );
}
