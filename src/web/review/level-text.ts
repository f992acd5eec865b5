import type { PrLevel } from '../../engine/review/performance.js';
import { defineText } from '../i18n.js';

/** The word for a Performance Rating: `t(levelOf(pr))`. */
export const levelText = defineText(
  {
    'world-champion': 'World champion',
    'world-class': 'World class',
    expert: 'Expert',
    advanced: 'Advanced',
    intermediate: 'Intermediate',
    casual: 'Casual player',
    beginner: 'Beginner',
    distracted: 'Distracted',
  } satisfies Record<PrLevel, string>,
  {
    'world-champion': 'Чемпион мира',
    'world-class': 'Мировой класс',
    expert: 'Эксперт',
    advanced: 'Сильный игрок',
    intermediate: 'Средний игрок',
    casual: 'Любитель',
    beginner: 'Новичок',
    distracted: 'Рассеянная игра',
  },
);
