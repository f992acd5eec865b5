import { defineText } from '../i18n.js';

export const headerText = defineText(
  {
    signIn: 'Sign in',
    account: 'Your account',
    ended: 'You have been signed out. Sign in again, or go on as a guest.',
  },
  {
    signIn: 'Войти',
    account: 'Ваш аккаунт',
    ended: 'Вы вышли из аккаунта. Войдите снова или играйте как гость.',
  },
);
