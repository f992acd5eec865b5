import { defineText } from '../../i18n.js';

export const leagueTermsText = defineText(
  {
    leagueIs: 'Everybody plays everybody in their division, in any order. Each pair finds its own time.',
    lastDay: 'Last day of play',
    badLastDay: 'The last day must come after the start, and within a year of it.',
    divisions: 'Divisions',
    sizes: 'Players in each division but the last, which takes the rest',
    sizesEqual: 'As equal as possible',
    sizesAsBefore: 'As in the last season',
    badSizes:
      'Give the size of every division but the last: {count, plural, one {one number} other {# numbers}} from 2 to 256.',
    promoted: 'How many go up, and how many down, after the season',
    unplayed: 'A match that is not played in time',
    'both-lose': 'Both players lose',
    'half-each': 'Half a point each',
    'tried-wins': 'The player who tried wins',
    'rule-both-lose': 'If a match has not begun by its deadline, both players lose it.',
    'rule-half-each': 'If a match has not begun by its deadline, each player gets half a point.',
    'rule-tried-wins':
      'If a match has not begun by its deadline, the player who tried to play it wins. That is the one who came alone the last time it was due to start. Failing that, it is one whose proposal stood for a day, and whose opponent never proposed, accepted or offered to play. Otherwise both lose.',
    rules: 'The rules of this league',
    playBy: 'Every match must begin by {time}.',
    waiting: 'At the agreed time you have {time} to come. If you do not, the match has to be arranged again.',
    moving:
      'After the season, {count, plural, one {one player goes} other {# players go}} up and as many go down between each two divisions. Among players who share a place, the order of the draw decides.',
    struck:
      'If a player withdraws with fewer than half of their matches played, none of their matches count.',
  },
  {
    leagueIs:
      'В своём дивизионе каждый играет с каждым, в любом порядке. О времени соперники договариваются сами.',
    lastDay: 'Последний игровой день',
    badLastDay: 'Последний день должен быть после начала и не позже чем через год.',
    divisions: 'Число дивизионов',
    sizes: 'Сколько игроков в каждом дивизионе, кроме последнего (в нём остальные)',
    sizesEqual: 'По возможности поровну',
    sizesAsBefore: 'Как в прошлом сезоне',
    badSizes:
      'Укажите размер каждого дивизиона, кроме последнего: {count, plural, one {# число} few {# числа} other {# чисел}} от 2 до 256.',
    promoted: 'Сколько игроков поднимается и сколько вылетает после сезона',
    unplayed: 'Если матч не сыгран в срок',
    'both-lose': 'Поражение обоим',
    'half-each': 'Каждому по пол-очка',
    'tried-wins': 'Победа тому, кто пытался',
    'rule-both-lose': 'Если матч не начался в срок, поражение засчитывают обоим.',
    'rule-half-each': 'Если матч не начался в срок, каждый получает пол-очка.',
    'rule-tried-wins':
      'Если матч не начался в срок, побеждает тот, кто пытался его сыграть. Это игрок, который в последний раз пришёл к началу один. Если такого нет, это игрок, чьё предложение оставалось в силе сутки, а соперник ни разу ничего не предложил и не принял. Иначе поражение засчитывают обоим.',
    rules: 'Правила этой лиги',
    playBy: 'Срок, до которого нужно начать все матчи: {time}.',
    waiting:
      'Чтобы прийти в назначенное время, у вас есть {time}. Иначе о матче придётся договариваться заново.',
    moving:
      'После сезона соседние дивизионы обмениваются игроками: {count, plural, one {# поднимается} other {# поднимаются}} и столько же вылетает. Если игроки делят место, решает порядок жеребьёвки.',
    struck: 'Если игрок снялся, сыграв меньше половины матчей, все его матчи аннулируются.',
  },
);
