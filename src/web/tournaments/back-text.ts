import { defineText } from '../i18n.js';

export const backText = defineText(
  {
    back: 'Back to the tournament',
    go: 'Go',
    nextIsReady: 'Your next match is ready',
    cancelled:
      'The organiser has cancelled the tournament. You can finish this match, but it no longer counts.',
    cancelledRated: 'The organiser has cancelled the tournament. This match still counts for your rating.',
  },
  {
    back: 'Вернуться к турниру',
    go: 'Перейти',
    nextIsReady: 'Вас ждёт следующий матч',
    cancelled: 'Организатор отменил турнир. Матч можно доиграть, но в зачёт он уже не идёт.',
    cancelledRated: 'Организатор отменил турнир. В рейтинг этот матч по-прежнему идёт.',
  },
);
