import { defineText } from '../i18n.js';

export const backText = defineText(
  {
    back: 'Back to the tournament',
    go: 'Go',
    nextIsReady: 'Your next match is ready',
  },
  {
    back: 'Вернуться к турниру',
    go: 'Перейти',
    nextIsReady: 'Вас ждёт следующий матч',
  },
);
