import { defineText } from '../i18n.js';

export const linkText = defineText(
  {
    tournaments: 'Tournaments',
    back: 'Back to the tournament',
    go: 'Go',
    nextIsReady: 'Your next match is called',
  },
  {
    tournaments: 'Турниры',
    back: 'Вернуться к турниру',
    go: 'Перейти',
    nextIsReady: 'Объявлен ваш следующий матч',
  },
);
