import { defineText } from '../i18n.js';

export const linkText = defineText(
  {
    ratings: 'Ratings',
  },
  {
    ratings: 'Рейтинг',
  },
);
