import { LEVEL_NAMES } from '../../engine/review/performance.js';
import { defineText } from '../i18n.js';

/** The word for a Performance Rating: `t(levelOf(pr))`. */
export const levelText = defineText(LEVEL_NAMES, {
  'world-champion': 'Чемпион мира',
  'world-class': 'Мировой класс',
  expert: 'Эксперт',
  advanced: 'Сильный игрок',
  intermediate: 'Средний игрок',
  casual: 'Любитель',
  beginner: 'Новичок',
  distracted: 'Рассеянная игра',
});
