import type { ReactNode } from 'react';
import { useText } from '../i18n.js';
import { LANGUAGES, setPreferences, THEMES, usePreferences } from '../preferences.js';
import { Dialog } from './dialog.js';
import { Choice, Toggle } from './fields.js';
import { uiText } from './text.js';
import { useMedia } from './use-media.js';

const LANGUAGE_NAMES = { en: 'English', ru: 'Русский' } as const;
const SWITCHES = ['sound', 'autoRoll', 'playForced', 'showPips'] as const;

export function SettingsDialog({ children, onClose }: { children?: ReactNode; onClose(): void }): ReactNode {
  const t = useText(uiText);
  const hasKeyboard = useMedia('(hover: hover)');
  const preferences = usePreferences();
  return (
    <Dialog title={t('settings')} onClose={onClose}>
      <Choice
        label={t('language')}
        options={LANGUAGES}
        value={preferences.language}
        labelOf={(language) => <span lang={language}>{LANGUAGE_NAMES[language]}</span>}
        onChange={(language) => setPreferences({ language })}
      />
      <Choice
        label={t('theme')}
        options={THEMES}
        value={preferences.theme}
        labelOf={(theme) => t(`theme-${theme}`)}
        onChange={(theme) => setPreferences({ theme })}
      />
      <div>
        {SWITCHES.map((name) => (
          <Toggle
            key={name}
            label={t(name)}
            checked={preferences[name]}
            onChange={(checked) => setPreferences({ [name]: checked })}
          />
        ))}
      </div>
      {children}
      {hasKeyboard && <p className="muted small">{t('keys')}</p>}
    </Dialog>
  );
}
