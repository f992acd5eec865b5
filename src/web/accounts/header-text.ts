import { defineText } from '../i18n.js';

export const headerText = defineText(
  {
    signIn: 'Sign in',
    account: 'Your account',
    ended: 'You have been signed out. Sign in again, or go on as a guest.',
  },
  {
    signIn: 'Войти',
    account: 'Ваша учётная запись',
    ended: 'Ваш сеанс завершён. Войдите снова или продолжайте как гость.',
  },
);
