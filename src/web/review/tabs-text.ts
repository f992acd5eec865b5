import { defineText } from '../i18n.js';

export const tabsText = defineText(
  {
    label: 'Ways to study',
    review: 'Match review',
    analysis: 'Analysis board',
    progress: 'Progress',
    back: 'Back',
  },
  {
    label: 'Разделы разбора',
    review: 'Разбор матча',
    analysis: 'Анализ позиции',
    progress: 'Прогресс',
    back: 'Назад',
  },
);
