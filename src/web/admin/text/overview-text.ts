import { defineText } from '../../i18n.js';

/** The pages about many matches: the bulk audit, the dice and the access log. */
export const overviewText = defineText(
  {
    auditTitle: 'Audit in bulk',
    auditHow:
      'Replays every selected match from the database, while play goes on. With no filter it also looks for deleted matches. Closing this tab stops it.',
    startAudit: 'Start the audit',
    running: 'Auditing',
    done: 'Done',
    stopped: 'Stopped early',
    stop: 'Stop',
    matchesAudited: 'Matches audited',
    tally:
      '{audited, number} of {total, number} audited: {passed, number} consistent, {failed, plural, =0 {none failed} other {<link># failed</link>}}.',
    gaps: 'The database has nothing under {count, plural, one {# match number} other {# match numbers}}: {gaps}. Either a crash made the server skip them, or those matches were deleted completely.',
    diceTitle: 'Dice statistics',
    diceHow:
      'Counts the rolls of finished matches that passed their latest audit. Name a player to count only their rolls.',
    count: 'Count',
    throwsIn:
      '{throws, plural, one {# throw} other {# throws}} in {matches, plural, one {# audited match} other {# audited matches}}',
    tooFew: 'too few throws for a test',
    outcomes: 'The 36 outcomes',
    faces: 'Faces',
    doubles: 'Doubles',
    others: 'Others',
    streaks: 'Streaks of doubles',
    chartsMean:
      'The dashes mark what fair dice give on average. The smaller p is, the more unusual the result (by a chi-square test). Even fair dice give a p under 0.05 one time in twenty, so if you look at many players, some will.',
    improbable: 'Classic throws that do not look random',
    improbableMeans:
      '{listed, plural, =0 {None} other {#}} of {tested, number} tested. If every player is honest, the chance that anybody is listed here is at most {percent, number}%. A player who makes a few lists of throws and picks the best is not caught.',
    where: 'Where',
    player: 'Player',
    pAmongAll: 'p, among all tested',
    pAlone: 'p, alone',
    standsOut: 'What stands out',
    game: 'game {game, number}',
    inFirst: '{loading}, in the first {throws, number} throws',
    accessTitle: 'Access log',
    accessHow:
      'Everything that an admin asks for is written here before it is done. No admin can change this log.',
    show: 'Show',
    requests: 'Requests',
    noRequests: 'No request was found.',
    time: 'Time',
    admin: 'Admin',
    action: 'Action',
    match: 'Match',
    outcome: 'Outcome',
    askedFor: 'Asked for',
    address: 'Address',
  },
  {
    auditTitle: 'Массовый аудит',
    auditHow:
      'Заново проигрывает по базе каждый выбранный матч и не мешает идущим. Если условия не заданы, ищет ещё и удалённые матчи. Не закрывайте вкладку, иначе аудит остановится.',
    startAudit: 'Начать аудит',
    running: 'Идёт аудит',
    done: 'Готово',
    stopped: 'Остановлен раньше времени',
    stop: 'Остановить',
    matchesAudited: 'Проверено матчей',
    tally:
      'Проверено {audited, number} из {total, number}. Сходятся: {passed, number}, {failed, plural, =0 {расхождений нет} other {<link>не сходятся: #</link>}}.',
    gaps: 'В базе ничего нет под {count, plural, one {# номером} other {# номерами}}: {gaps}. Либо сервер пропустил их из-за сбоя, либо эти матчи удалены целиком.',
    diceTitle: 'Статистика бросков',
    diceHow:
      'Здесь учтены броски законченных матчей, прошедших последний аудит. Укажите игрока, чтобы посчитать только его броски.',
    count: 'Посчитать',
    throwsIn:
      '{throws, plural, one {# бросок} few {# броска} other {# бросков}} в {matches, plural, one {# проверенном матче} other {# проверенных матчах}}',
    tooFew: 'мало бросков для проверки',
    outcomes: '36 исходов',
    faces: 'Грани',
    doubles: 'Куши',
    others: 'Прочие',
    streaks: 'Куши подряд',
    chartsMean:
      'Чёрточки — сколько выпадает на честных зарах в среднем. Чем меньше p, тем необычнее результат (по критерию хи-квадрат). Даже честные зары дают p ниже 0,05 раз из двадцати, так что среди многих игроков такие найдутся.',
    improbable: 'Классические броски, не похожие на случайные',
    improbableMeans:
      '{listed, plural, =0 {Ни одного} other {#}} из {tested, number} проверенных списков. Если все играют честно, кто-то попадёт сюда с вероятностью не выше {percent, number}%. Того, кто заготовил несколько списков и выбрал лучший, так не поймать.',
    where: 'Где',
    player: 'Игрок',
    pAmongAll: 'p среди всех',
    pAlone: 'p отдельно',
    standsOut: 'Что необычно',
    game: 'партия {game, number}',
    inFirst: '{loading}; учтено бросков: {throws, number}',
    accessTitle: 'Журнал доступа',
    accessHow:
      'Каждый запрос администратора записывается сюда ещё до выполнения. Править журнал администраторы не могут.',
    show: 'Показать',
    requests: 'Запросы',
    noRequests: 'Запросов не найдено.',
    time: 'Время',
    admin: 'Администратор',
    action: 'Действие',
    match: 'Матч',
    outcome: 'Итог',
    askedFor: 'Параметры',
    address: 'Адрес',
  },
);
