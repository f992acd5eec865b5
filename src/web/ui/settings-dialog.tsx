import type { ReactNode } from 'react';
import { LANGUAGES } from '../../platform/translate.js';
import { useText } from '../i18n.js';
import { setPreferences, THEMES, usePreferences } from '../preferences.js';
import { TableSettings } from '../table/settings/table-settings.js';
import { Dialog } from './dialog.js';
import { Choice } from './fields.js';
import { uiText } from './text.js';

const LANGUAGE_NAMES = { en: 'English', ru: 'Русский' } as const;

export function SettingsDialog({ children, onClose }: { children?: ReactNode; onClose(): void }): ReactNode {
  const t = useText(uiText);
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
      <TableSettings />
      {children}
    </Dialog>
  );
}
