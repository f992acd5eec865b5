import { defineText } from '../i18n.js';

export const backText = defineText(
  {
    back: 'Back to the tournament',
    go: 'Go',
    nextIsReady: 'Your next match is called',
  },
  {
    back: 'Вернуться к турниру',
    go: 'Перейти',
    nextIsReady: 'Объявлен ваш следующий матч',
  },
);
