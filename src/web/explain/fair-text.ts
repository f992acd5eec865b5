import { defineText } from '../i18n.js';

export const fairText = defineText(
  {
    title: 'Were the dice fair?',
    lead: 'You need not take our word for it. Your browser checks every roll, and gives you its answer when the match ends.',
    check: 'Check a match',
    how: 'How it works',
    log: 'Public log',
    ownMatches: 'Open a finished match to see that answer again.',
    tryIt: 'See the dice checked, against a bot',
  },
  {
    title: 'Честно ли выпали зары?',
    lead: 'Верить на слово не нужно. Ваш браузер проверяет каждый бросок и после матча говорит, всё ли было чисто.',
    check: 'Проверить матч',
    how: 'Как это устроено',
    log: 'Открытый реестр',
    ownMatches: 'Откройте сыгранный матч, чтобы снова увидеть итог проверки.',
    tryIt: 'Сыграть с ботом и увидеть проверку',
  },
);
