import { defineText } from '../i18n.js';

export const questionText = defineText(
  {
    wordsTitle: 'What do the words about the dice mean?',
    wordsIntro:
      'You need none of them to play. Your browser does the checking, and tells you if anything is wrong.',
    verdict: 'Verdict',
    'verdict-means':
      'The outcome of the check. “Proved”: the throws are the ones that were sealed. “Consistent”: nothing wrong was found, but the files are not enough for a proof. “Failed”: the files contradict each other or the rules.',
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
      'A long code that fits only one secret or file, without giving it away. If anything in it is changed, the code no longer fits.',
    'seed-means':
      'The secret number from which all the throws of a game against the computer are worked out.',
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
    peek: 'No. The computer player is told only the board, the cube, the score and the roll that it has to play. It never gets the secret number that the throws come from. Its level changes how well it plays, and never the dice.',
    toolsTitle: 'How do I check the dice with my own tools?',
    toolsIntro:
      'For a game against the computer you need its journal, OpenSSL and a Unix shell (on Windows, Git Bash).',
    toolsOwnGame: 'The commands are filled in for your latest finished game.',
    toolsExample: 'The seed below is an example: replace it with the one in your journal.',
    seed: 'Secret number (seed)',
    text: 'Your words, if you added any',
    badSeed: 'A seed is 64 characters, each a digit or a letter from a to f.',
    stepFingerprint: 'This must print the fingerprint that you saw before the draw.',
    stepKey:
      'If you added no words, the key is the seed itself. If you did, enter them above, and this command changes.',
    stepKeyWithText: 'With your words, the key is the seed XOR the HMAC of those words.',
    stepFirstRoll:
      'Roll 1 is in the first two hex digits that this prints. Read them as a number, and take its remainder by 36: 0 is 1:1, 1 is 1:2, and so on to 35, which is 6:6. If the digits are fc, fd, fe or ff (252 to 255), which would favour four throws, run it again with roll:1:1, then roll:1:2.',
    firstRollHere:
      'Here the digits are {hex}, the number is {byte, number}, and {retried, select, true {a retry gives} other {the roll is}} {dice}.',
    stepAllRolls:
      'This does the same for every roll, retries included. Compare it with the journal line by line.',
  },
  {
    wordsTitle: 'Что значат все эти слова?',
    wordsIntro: 'Чтобы играть, знать их не нужно. Браузер всё проверяет сам и скажет, если что-то не так.',
    verdict: 'Вердикт',
    'verdict-means':
      'Итог проверки. «Доказано»: выпали те самые броски, что были запечатаны. «Противоречий нет»: ничего плохого не нашлось, но для доказательства файлов мало. «Не сходится»: файлы противоречат друг другу или правилам.',
    receipt: 'Квитанция',
    'receipt-means': 'Копия матча, которую ведёт ваше устройство. В споре это ваше доказательство.',
    archive: 'Архив бросков',
    'archive-means':
      'Файл под паролем, в котором лежат все броски партии. Сам файл вы получаете до партии, а пароль — после матча.',
    offset: 'Сдвиг',
    'offset-means': 'Как снять колоду: ваше число и число соперника решают, с какого броска начнётся партия.',
    fingerprint: 'Отпечаток',
    'fingerprint-means':
      'Длинный код, который подходит только к одному файлу или тайному числу, но не выдаёт его. Стоит там что-то изменить, и код уже не подойдёт.',
    'seed-means': 'Число, по которому вычисляются все броски партии с компьютером.',
    streaksTitle: 'Столько кушей подряд — это нормально?',
    streaksIntro:
      'Да, так бывает. Куш выпадает в среднем раз из шести, что бы ни было до него. В одной партии длинная серия — редкость, но кто играет много, тот её увидит. Здесь считаются броски одного игрока.',
    latestGame: 'Ваша последняя партия с компьютером',
    yourRolls: 'Вы, {rolls, plural, one {# бросок} few {# броска} other {# бросков}}:',
    computerRolls: 'Компьютер, {rolls, plural, one {# бросок} few {# броска} other {# бросков}}:',
    noStreak: 'двух кушей подряд не было.',
    ownStreak:
      '{length, plural, one {# куш} few {# куша} other {# кушей}} подряд. Ровно такая серия выпадает примерно раз из {once}. Шанс увидеть такую или длиннее за столько бросков — {chance}.',
    span: 'Сделано бросков (в партии коротких нард — около 30)',
    doublesInRow: 'Кушей подряд',
    exactly: 'Ровно столько: раз на столько бросков',
    atLeast: 'Столько или больше за {rolls, number} бросков',
    onceIn: '{rolls}',
    peekTitle: 'Знает ли компьютер следующий бросок?',
    peek: 'Нет. Он видит только доску, куб, счёт и бросок, который ему играть. Тайного числа, от которого зависят броски, он не знает. Уровень меняет силу его игры, а на зары не влияет.',
    toolsTitle: 'Как проверить броски своими средствами?',
    toolsIntro:
      'Для партии с компьютером понадобятся её журнал, OpenSSL и оболочка Unix (в Windows — Git Bash).',
    toolsOwnGame: 'В команды подставлена ваша последняя законченная партия.',
    toolsExample: 'Тайное число ниже — для примера. Замените его своим из строки Seed в журнале.',
    seed: 'Тайное число (seed)',
    text: 'Ваши слова, если вы их вписывали',
    badSeed: 'В тайном числе 64 знака: цифры и латинские буквы от a до f.',
    stepFingerprint: 'Эта команда должна напечатать отпечаток, который вы видели до жребия.',
    stepKey:
      'Если своих слов не было, ключом служит само тайное число. Если были, введите их выше, и команда изменится.',
    stepKeyWithText: 'Со своими словами ключ — это XOR тайного числа и HMAC этих слов.',
    stepFirstRoll:
      'Бросок 1 задают первые две шестнадцатеричные цифры ответа. Прочтите их как число и возьмите остаток от деления на 36: 0 — это 1:1, 1 — 1:2, и так до 35, то есть 6:6. Цифры fc, fd, fe и ff (252–255) дали бы перевес четырём броскам, поэтому при них повторите команду с roll:1:1, затем с roll:1:2.',
    firstRollHere:
      'Здесь цифры — {hex}, число — {byte, number}, а {retried, select, true {повтор даёт} other {бросок —}} {dice}.',
    stepAllRolls: 'То же для всех бросков, вместе с повторами. Сравните вывод с журналом строка за строкой.',
  },
);
