import { SlidersHorizontal } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { type OfflineMatch, type OfflineSettings, settingsOf } from '../../offline/index.js';
import { useText } from '../i18n.js';
import { OptionsDialog } from './options-dialog.js';
import { PastMatchesButton } from './past-matches.js';
import { SettingsLine } from './settings-line.js';
import { offlineText } from './text.js';

interface FreshMatchProps {
  readonly match: OfflineMatch;
  onChoose(settings: OfflineSettings): void;
}

/** What a player may still do before the first draw: change the terms, or look back at the matches before. */
export function FreshMatch({ match, onChoose }: FreshMatchProps): ReactNode {
  const t = useText(offlineText);
  const [isChanging, setIsChanging] = useState(false);
  const settings = settingsOf(match);
  return (
    <>
      <button type="button" className="button offline-terms" onClick={() => setIsChanging(true)}>
        <SlidersHorizontal />
        <span className="visually-hidden">{t('change')}</span>
        <SettingsLine {...settings} />
      </button>
      <PastMatchesButton />
      {isChanging && (
        <OptionsDialog settings={settings} onChoose={onChoose} onClose={() => setIsChanging(false)} />
      )}
    </>
  );
}
