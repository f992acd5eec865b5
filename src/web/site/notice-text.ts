import { defineText } from '../i18n.js';

export const noticeText = defineText(
  {
    draining:
      'Maintenance: no new match can start for now. Matches that have begun go on, and nobody loses for missing one that is held up.',
  },
  {
    draining:
      'Техработы: новые матчи пока не начинаются. Начатые можно доиграть, а за неявку на отложенный матч поражения не будет.',
  },
);
