import { defineText } from '../i18n.js';

export const helpText = defineText(
  {
    title: 'Help',
    wordsTitle: 'What do the words about the dice mean?',
    wordsIntro:
      'You need none of them to play. Your browser does the checking, and tells you if anything is wrong.',
    verdict: 'Verdict',
    'verdict-means':
      'The outcome of the check. “Proved”: the throws are the ones that were sealed. “Consistent”: nothing is wrong, but the files are not enough for a full proof. “Failed”: something was changed.',
    receipt: 'Receipt',
    'receipt-means': 'Your device’s own copy of a match. It is your proof if you ever dispute one.',
    archive: 'Shot archive',
    'archive-means':
      'A locked file with all the throws of a game. You get it before the game, and its password after the match.',
    offset: 'Offset',
    'offset-means':
      'Like cutting a deck: your number and your opponent’s decide at which throw the game begins.',
    fingerprint: 'Fingerprint',
    'fingerprint-means':
      'A long number that stands for a secret without giving it away. Change the secret, and it no longer fits.',
    'seed-means': 'The secret from which all the throws of a game against the computer are worked out.',
    stuckTitle: 'Why can’t I move this checker?',
    stuckIntro:
      'The board allows only steps that lead to a whole legal turn. Tap a checker that will not move, and the line by the buttons names the rule.',
    bothGames: 'In both games',
    bothDice:
      'You must play both dice if there is any way to, and a double four times. So a step that looks fine is refused if it would leave a die unplayed. If only one of the two dice can be played, it is the higher.',
    eachLanding:
      'A checker that moves by both dice touches down in between, and that point has to be open too.',
    bearingOff:
      'Bearing off starts when all your checkers are on points 1 to 6. A die larger than you need works only for the checker farthest back.',
    bar: 'While you have a checker on the bar, no other may move.',
    heldPoint: 'Two or more of the opponent’s checkers close a point.',
    closedPoint: 'A single checker of the opponent closes a point. Nothing is ever hit.',
    head: 'Only one checker a turn may leave the head, where they all start. On your first turn, 3:3, 4:4 and 6:6 release two.',
    block:
      'You may not hold six points in a row, even in passing, until at least one of the opponent’s checkers is ahead of them.',
    streaksTitle: 'Are so many doubles in a row normal?',
    streaksIntro:
      'Yes, now and then. One roll in six is a double, whatever came before it, so a streak that is rare in one game is likely over many. The figures count one player’s own rolls.',
    latestGame: 'Your latest game against the computer',
    yourRolls: 'You, {rolls, plural, one {# roll} other {# rolls}}:',
    computerRolls: 'The computer, {rolls, plural, one {# roll} other {# rolls}}:',
    noStreak: 'no two doubles in a row.',
    ownStreak:
      '{length, number} doubles in a row. Exactly that many come about once in {once} rolls. The chance of that many or more in a game this long is {chance}.',
    span: 'Rolls made (about 30 in a backgammon game)',
    doublesInRow: 'Doubles in a row',
    exactly: 'Exactly that many',
    atLeast: 'That many or more, in {rolls, number} rolls',
    onceIn: 'once in {rolls} rolls',
    peekTitle: 'Does the computer know the next roll?',
    peek: 'No. It runs apart from the rest of the app, and is told the board, the cube, the score and the roll that it has to play. It never gets the secret that the throws come from. Its level changes how well it plays, and never the dice.',
    toolsTitle: 'How do I check the dice with my own tools?',
    toolsIntro:
      'For a game against the computer you need its journal, OpenSSL and a Unix shell (on Windows, Git Bash).',
    toolsOwnGame: 'The commands are filled in for your latest finished game.',
    toolsExample: 'The seed below is an example: replace it with the one in your journal.',
    seed: 'Seed',
    text: 'Your text, if the game had one',
    badSeed: 'A seed is 64 characters, each a digit or a letter from a to f.',
    stepFingerprint: 'This must print the fingerprint that you saw before the draw.',
    stepKey: 'With no text, the key is the seed itself. With one, enter it above, and this command changes.',
    stepKeyWithText: 'With a text, the key is the seed XOR the HMAC of your text.',
    stepFirstRoll:
      'Roll 1 is in the first two hex digits that this prints. Read them as a number, and take its remainder by 36: 0 is 1:1, 1 is 1:2, and so on to 35, which is 6:6. If the digits are fc, fd, fe or ff (252 to 255), which would favour four throws, run it again with roll:1:1, then roll:1:2.',
    firstRollHere:
      'Here the digits are {hex}, the number is {byte, number}, and {retried, select, true {a retry gives} other {the roll is}} {dice}.',
    stepAllRolls:
      'This does the same for every roll, retries included. Compare it with the journal line by line.',
  },
  {
    title: 'Помощь',
    wordsTitle: 'Что значат слова о бросках?',
    wordsIntro: 'Чтобы играть, знать их не нужно. Браузер всё проверяет сам и скажет, если что-то не так.',
    verdict: 'Вердикт',
    'verdict-means':
      'Итог проверки. «Доказано»: броски — те самые, что были запечатаны. «Согласуется»: ошибок нет, но файлов не хватает для полного доказательства. «Не сходится»: что-то было подменено.',
    receipt: 'Квитанция',
    'receipt-means': 'Копия матча, которую ведёт ваше устройство. В споре это ваше доказательство.',
    archive: 'Архив бросков',
    'archive-means':
      'Запертый файл со всеми бросками партии. Вы получаете его до партии, а пароль — после матча.',
    offset: 'Сдвиг',
    'offset-means': 'Как снять колоду: ваше число и число соперника решают, с какого броска начнётся партия.',
    fingerprint: 'Отпечаток',
    'fingerprint-means':
      'Длинное число, которое соответствует секрету, но не выдаёт его. Если секрет подменить, отпечаток не сойдётся.',
    'seed-means': 'Секрет, из которого вычисляются все броски партии с компьютером.',
    stuckTitle: 'Почему шашка не ходит?',
    stuckIntro:
      'Доска разрешает только те шаги, из которых складывается полный ход по правилам. Нажмите на шашку, которая не ходит, и строка у кнопок назовёт причину.',
    bothGames: 'В обеих играх',
    bothDice:
      'Если есть способ сыграть обе кости, нужно сыграть обе, а дубль — четыре раза. Поэтому обычный на вид шаг запрещён, если после него кость останется несыгранной. Если играется только одна из двух костей, то старшая.',
    eachLanding:
      'Шашка, которая идёт на сумму костей, делает остановку по пути, и этот пункт тоже должен быть открыт.',
    bearingOff:
      'Выбрасывать можно, когда все ваши шашки стоят на пунктах 1–6. Кость больше нужной годится только для самой дальней шашки.',
    bar: 'Пока ваша шашка на баре, остальные не ходят.',
    heldPoint: 'Пункт закрыт, если на нём две шашки соперника или больше.',
    closedPoint: 'Пункт закрывает даже одна шашка соперника. Бить нельзя.',
    head: 'С головы, где шашки стоят вначале, за ход можно взять только одну. На первом ходу при 3:3, 4:4 и 6:6 — две.',
    block:
      'Нельзя занимать шесть пунктов подряд, даже по пути, пока впереди них нет ни одной шашки соперника.',
    streaksTitle: 'Столько дублей подряд — это нормально?',
    streaksIntro:
      'Да, так бывает. Каждый шестой бросок в среднем — дубль, что бы ни выпало до него, поэтому серия, редкая для одной партии, за много партий становится вероятной. Считаются броски одного игрока.',
    latestGame: 'Ваша последняя партия с компьютером',
    yourRolls: 'Вы, {rolls, plural, one {# бросок} few {# броска} other {# бросков}}:',
    computerRolls: 'Компьютер, {rolls, plural, one {# бросок} few {# броска} other {# бросков}}:',
    noStreak: 'двух дублей подряд не было.',
    ownStreak:
      '{length, plural, one {# дубль} few {# дубля} other {# дублей}} подряд. Частота ровно такой серии — примерно 1 на {once} (в бросках). Вероятность такой или более длинной серии за столько бросков — {chance}.',
    span: 'Сделано бросков (в партии коротких нард — около 30)',
    doublesInRow: 'Дублей подряд',
    exactly: 'Ровно столько: раз на столько бросков',
    atLeast: 'Столько или больше за {rolls, number} бросков',
    onceIn: '{rolls}',
    peekTitle: 'Знает ли компьютер следующий бросок?',
    peek: 'Нет. Он работает отдельно от остального приложения и получает только доску, куб, счёт и бросок, который должен сыграть. Секрет, из которого берутся броски, ему не передаётся. Уровень меняет силу его игры, но не броски.',
    toolsTitle: 'Как проверить броски своими средствами?',
    toolsIntro:
      'Для партии с компьютером понадобятся её журнал, OpenSSL и оболочка Unix (в Windows — Git Bash).',
    toolsOwnGame: 'В команды подставлена ваша последняя законченная партия.',
    toolsExample: 'Зерно ниже — пример: замените его зерном из своего журнала.',
    seed: 'Зерно',
    text: 'Ваш текст, если он был',
    badSeed: 'Зерно — это 64 знака: цифры и латинские буквы от a до f.',
    stepFingerprint: 'Эта команда должна напечатать отпечаток, который вы видели до жребия.',
    stepKey: 'Без текста ключ — это само зерно. Если текст был, введите его выше, и команда изменится.',
    stepKeyWithText: 'С текстом ключ — это XOR зерна и HMAC вашего текста.',
    stepFirstRoll:
      'Бросок 1 задают первые две шестнадцатеричные цифры ответа. Прочтите их как число и возьмите остаток от деления на 36: 0 — это 1:1, 1 — 1:2, и так до 35, то есть 6:6. Цифры fc, fd, fe и ff (252–255) дали бы перевес четырём броскам, поэтому при них повторите команду с roll:1:1, затем с roll:1:2.',
    firstRollHere:
      'Здесь цифры — {hex}, число — {byte, number}, а {retried, select, true {повтор даёт} other {бросок —}} {dice}.',
    stepAllRolls: 'То же для всех бросков, вместе с повторами. Сравните вывод с журналом строка за строкой.',
  },
);
