import type { ReactNode } from 'react';
import { LIMITS } from '../../game/protocol/limits.js';
import { useText } from '../i18n.js';
import { setPreferences, usePreferences } from '../preferences.js';
import { TextField } from '../ui/fields.js';
import { useIsMember } from '../ui/site.js';
import { lobbyText } from './text.js';

export function NameField(): ReactNode {
  const t = useText(lobbyText);
  const name = usePreferences((preferences) => preferences.name);
  return (
    <TextField
      label={t('name')}
      value={name}
      readOnly={useIsMember()}
      required
      pattern=".*\S.*"
      maxLength={LIMITS.nameLength}
      autoComplete="nickname"
      enterKeyHint="go"
      data-autofocus
      onChange={(typed) => setPreferences({ name: typed })}
    />
  );
}
