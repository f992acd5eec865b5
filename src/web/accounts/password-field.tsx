import type { ReactNode } from 'react';
import { MEMBER_LIMITS } from '../../api/accounts.js';
import { useText } from '../i18n.js';
import { TextField } from '../ui/fields.js';
import { memberText } from './text.js';

interface Props {
  readonly isNew?: boolean;
  readonly value: string;
  onChange(value: string): void;
}

export function PasswordField({ isNew, ...field }: Props): ReactNode {
  const t = useText(memberText);
  return (
    <TextField
      label={t(isNew ? 'newPassword' : 'password')}
      type="password"
      required
      minLength={isNew ? MEMBER_LIMITS.shortestPassword : undefined}
      maxLength={MEMBER_LIMITS.longestPassword}
      autoComplete={isNew ? 'new-password' : 'current-password'}
      {...field}
    />
  );
}
