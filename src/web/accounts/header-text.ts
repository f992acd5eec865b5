import { defineText } from '../i18n.js';

export const headerText = defineText(
  {
    signIn: 'Sign in',
    account: 'Your account',
  },
  {
    signIn: 'Войти',
    account: 'Ваша учётная запись',
  },
);
