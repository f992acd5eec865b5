import './offline.css';
import { type ReactNode, useState } from 'react';
import { type OfflineMatch, settingsOf } from '../../offline/index.js';
import { useText } from '../i18n.js';
import { useTitle } from '../ui/shell.js';
import { NewMatch } from './new-match.js';
import { OfflineTable } from './offline-table.js';
import { useSavedMatch } from './saved-match.js';
import { offlineText } from './text.js';
import { UnreadableSave } from './unreadable-save.js';

/** The one match against the computer that this browser keeps. A new one can replace only a finished one. */
export default function OfflinePage(): ReactNode {
  const t = useText(offlineText);
  const { match, unreadable } = useSavedMatch();
  const [leftBehind, setLeftBehind] = useState<OfflineMatch>();
  useTitle(t('title'));

  if (unreadable) return <UnreadableSave {...unreadable} />;
  if (!match || match === leftBehind) {
    return <NewMatch lastSettings={match && settingsOf(match)} onBack={() => setLeftBehind(undefined)} />;
  }
  return <OfflineTable key={match.events[0]?.at} match={match} onNewMatch={() => setLeftBehind(match)} />;
}
