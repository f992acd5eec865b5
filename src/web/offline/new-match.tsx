import { type FormEvent, type ReactNode, useState } from 'react';
import { LEVELS } from '../../bot/level.js';
import { type OfflineSettings, startMatch } from '../../offline/index.js';
import { rulesOf, VARIANTS, type Variant } from '../../rules/index.js';
import { useText } from '../i18n.js';
import { guardTaps } from '../table/tap-guard.js';
import { Choice, Toggle } from '../ui/fields.js';
import { ErrorNotice } from '../ui/notice.js';
import { uiText } from '../ui/text.js';
import { useAction } from '../ui/use-action.js';
import { KeepOffline } from './keep-offline.js';
import { keepMatch } from './saved-match.js';
import { offlineText } from './text.js';

const LENGTHS = [1, 3, 5, 7, 11];
const FIRST_SETTINGS: OfflineSettings = {
  variant: 'backgammon',
  length: 1,
  cube: false,
  level: 'intermediate',
};

/** In a single game there is nothing for a cube to raise. */
function usualCube(variant: Variant, length: number): boolean {
  return length > 1 && rulesOf(variant).cubeByDefault;
}

interface NewMatchProps {
  /** Those of the finished match that a new one would replace. */
  readonly lastSettings: OfflineSettings | undefined;
  onBack(): void;
}

export function NewMatch({ lastSettings, onBack }: NewMatchProps): ReactNode {
  const t = useText(offlineText);
  const ui = useText(uiText);
  const [settings, setSettings] = useState(lastSettings ?? FIRST_SETTINGS);
  const { error, run } = useAction();
  const change = (part: Partial<OfflineSettings>): void => setSettings({ ...settings, ...part });
  const start = (event: FormEvent): void => {
    event.preventDefault();
    run(async () => keepMatch(await startMatch(settings)));
  };

  return (
    <div ref={guardTaps} className="page">
      <div className="stack tight">
        <h1>{t('title')}</h1>
        <p className="lead">{t('lead')}</p>
      </div>
      <div className="offline-start">
        <form className="card stack" onSubmit={start}>
          <Choice
            label={t('game')}
            options={VARIANTS}
            value={settings.variant}
            labelOf={(variant) => ui(variant)}
            onChange={(variant) => change({ variant, cube: usualCube(variant, settings.length) })}
          />
          <Choice
            label={t('level')}
            options={LEVELS}
            value={settings.level}
            labelOf={(level) => t(level)}
            onChange={(level) => change({ level })}
          />
          <Choice
            label={t('length')}
            options={LENGTHS}
            value={settings.length}
            labelOf={(length) => (length === 1 ? t('single') : length)}
            onChange={(length) => change({ length, cube: usualCube(settings.variant, length) })}
          />
          {settings.length > 1 && (
            <Toggle label={t('cube')} checked={settings.cube} onChange={(cube) => change({ cube })} />
          )}
          <ErrorNotice error={error} />
          <button type="submit" className="button primary">
            {t('start')}
          </button>
          {lastSettings && (
            <button type="button" className="button quiet" onClick={onBack}>
              {t('back')}
            </button>
          )}
        </form>
        <div className="stack offline-about">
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
      </div>
    </div>
  );
}
