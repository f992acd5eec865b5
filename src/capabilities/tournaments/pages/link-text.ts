import { defineText } from '../../../web/i18n.js';

export const linkText = defineText(
  {
    tournaments: 'Tournaments',
    back: 'Back to the tournament',
    nextIsReady: 'Your next match in the tournament is called',
  },
  {
    tournaments: 'Турниры',
    back: 'Вернуться к турниру',
    nextIsReady: 'Объявлен ваш следующий матч в турнире',
  },
);
