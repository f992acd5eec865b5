import { defineText } from '../i18n.js';

export const summaryText = defineText(
  {
    rating: '{name}: PR {pr, number, ::.0}, {level}.',
    player: 'Player',
    pr: 'PR',
    checker: 'in checker play',
    cube: 'with the cube',
    decisions: 'Decisions',
    blunders: 'Blunders',
    ownRolls: 'Own rolls gave',
    errorsCost: 'Errors cost',
    conceded: 'Given up',
    prHint:
      'PR, the Performance Rating, is 500 times the equity lost on an average decision that was not obvious. Lower is better. A blunder loses 0.08 or more.',
    account:
      'For {name}: {start} at the start, {luck} from luck, {errors} from errors, {hasConceded, select, true {{conceded} from giving up, } other {}}{remainder} unexplained, and {end} at the end.',
    share: '{value, number, ::percent +?}',
    points: '{value, number, ::.00 +?}',

    illegal: 'Game {game}: {name} played “{play}”. That breaks the rules, but it stood, so it is not judged.',
    moreIllegal: 'Illegal plays that are not listed here: {count}.',
    unread: 'Game {game}, line {line}: {cause} From there on, this game is not reviewed.',
    moreUnread: 'More games that are reviewed only in part: {count}.',
    'illegal-move': '“{text}” is not possible here.',
    'ambiguous-move': '“{text}” does not say which checker it hits on the way.',
    'missing-move': 'the play of “{text}” is not written down.',
    'unreadable-line': '“{text}” cannot be read.',
    'after-the-end': 'the match is already over.',
  },
  {
    rating: '{name}: PR {pr, number, ::.0}, {level}.',
    player: 'Игрок',
    pr: 'PR',
    checker: 'в ходах',
    cube: 'с кубом',
    decisions: 'Решений',
    blunders: 'Грубые ошибки',
    ownRolls: 'Свои броски дали',
    errorsCost: 'Ошибки стоили',
    conceded: 'Отдано без игры',
    prHint:
      'PR показывает уровень игры: это средняя потеря эквити на одном неочевидном решении, умноженная на 500. Чем меньше, тем лучше. Грубая ошибка стоит 0,08 и больше.',
    account:
      '{name}: в начале {start}, везение {luck}, ошибки {errors}, {hasConceded, select, true {сдача {conceded}, } other {}}необъяснённый остаток {remainder}, в конце {end}.',
    share: '{value, number, ::percent +?}',
    points: '{value, number, ::.00 +?}',

    illegal:
      'Партия {game}, {name}: ход «{play}» сделан не по правилам, но остался в силе. Он не оценивается.',
    moreIllegal: 'Других ходов не по правилам: {count}.',
    unread: 'Партия {game}, строка {line}: {cause} Дальше эта партия не разобрана.',
    moreUnread: 'Других партий, разобранных не до конца: {count}.',
    'illegal-move': 'запись «{text}» здесь невозможна.',
    'ambiguous-move': 'по записи «{text}» не понять, какая шашка побита по пути.',
    'missing-move': 'в записи «{text}» есть бросок, но нет хода.',
    'unreadable-line': 'запись «{text}» не читается.',
    'after-the-end': 'матч уже окончен.',
  },
);
