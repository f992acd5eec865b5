import { SlidersHorizontal } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { type OfflineMatch, type OfflineSettings, settingsOf } from '../../offline/index.js';
import { useText } from '../i18n.js';
import { uiText } from '../ui/text.js';
import { lastMatch } from './next-match.js';
import { OptionsDialog } from './options-dialog.js';
import { keepMatch } from './saved-match.js';
import { offlineText } from './text.js';

interface FreshMatchProps {
  readonly match: OfflineMatch;
  onChoose(settings: OfflineSettings): void;
}

/** What a player may still do before the first draw: change the terms, or go back to the last match. */
export function FreshMatch({ match, onChoose }: FreshMatchProps): ReactNode {
  const t = useText(offlineText);
  const ui = useText(uiText);
  const [isChanging, setIsChanging] = useState(false);
  const [last] = useState(lastMatch);
  const settings = settingsOf(match);
  const { variant, length, level } = settings;
  return (
    <>
      <button type="button" className="button offline-terms" onClick={() => setIsChanging(true)}>
        <SlidersHorizontal />
        <span className="visually-hidden">{t('change')}</span>
        {[ui(variant), length === 1 ? t('single') : ui('points', { count: length }), t(level)].join(' · ')}
      </button>
      {last && (
        <button type="button" className="button quiet compact" onClick={() => keepMatch(last)}>
          {t('back')}
        </button>
      )}
      {isChanging && (
        <OptionsDialog settings={settings} onChoose={onChoose} onClose={() => setIsChanging(false)} />
      )}
    </>
  );
}
