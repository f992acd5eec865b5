import { defineText } from '../i18n.js';

export const explainText = defineText(
  {
    title: 'How the dice work',
    lead: 'Nobody can change a throw without your browser noticing, and you need do nothing for that. The server does not roll: the players’ devices make the dice and seal them beforehand. There are three kinds of dice, chosen under Options.',
    byHand: 'Check a classic game by hand',
    keep: 'Before play, keep the archive',
    keepHow:
      'Press “Download shot archive”. The file holds both players’ 1,000 throws, under a password that no player has yet. The table shows the file’s fingerprint, a number that changes if anything in the file does. This command must print the same one.',
    open: 'After the match, open it',
    openHow:
      'The results show the password. Use 7-Zip, because the tools built into Windows and macOS may not open AES archives. Inside are two lines of throws, white’s and black’s.',
    start: 'Find where each line starts',
    startHow:
      'Each player picks an offset after the throws are sealed, so nobody knew where play would begin. Take 1 from a player’s own offset, double that, and add the opponent’s offset. With white on 2 and black on 3, white starts at (2 − 1) × 2 + 3 = 5, and black at (3 − 1) × 2 + 2 = 6.',
    draw: 'Replay the draw',
    drawHow:
      'Compare the first die of each player’s throw. Here 4 meets 4, so both move on, and then 6 beats 1: white starts. In backgammon white plays that 6 and 1. In long nardy white would take the next throw, 2:1.',
    follow: 'Follow the match log',
    followHow:
      'From there, every roll must be the next throw in the roller’s own line, with none skipped. A roll that cannot be played counts too.',
    otherSchemes: 'With mixed and live dice',
    mixedByHand:
      'With mixed dice, every roll uses up the next throw of both lines. For each die, add white’s and black’s, take the remainder after dividing by 6, and add 1. So 4:1 and 4:5 give 3:1.',
    liveByHand:
      'Live dice have no archive. For each throw both devices reveal a random number, their share, which they sealed earlier. A fixed formula turns the two into dice. The match log lists both shares of every throw.',
    limits: 'What no kind of dice prevents',
    limitPage:
      'This page comes from the server, and a dishonest server could send one that gives away your coming throws. The packaged command-line client does not depend on it.',
    limitStop: 'A server can still end a match, fake a timeout or hold back the password.',
    limitMoves:
      'Your device signs your moves, so a forged one is caught. A server can still claim that another device took your seat: both players are told, and your receipt then gives no proof.',
    toVerify: 'Let the Verify page do it',
  },
  {
    title: 'Как устроены броски',
    lead: 'Подменить бросок незаметно для вашего браузера нельзя, и делать для этого ничего не нужно. Сервер кости не бросает: броски создают и заранее запечатывают устройства игроков. Видов бросков три, их выбирают в «Условиях».',
    byHand: 'Проверка классической партии вручную',
    keep: 'До игры сохраните архив',
    keepHow:
      'Нажмите «Скачать архив бросков». В файле по 1000 бросков каждого игрока под паролем, которого у игроков пока нет. За доской показан отпечаток файла: число, которое меняется от любой правки в нём. Эта команда должна напечатать такой же.',
    open: 'После матча откройте его',
    openHow:
      'Пароль показан в итогах матча. Возьмите 7-Zip: встроенные средства Windows и macOS могут не открыть архив с AES. Внутри две строки бросков: белых и чёрных.',
    start: 'Найдите начало каждой строки',
    startHow:
      'Сдвиги выбирают, когда броски уже запечатаны, поэтому заранее начало не знал никто. Вычтите 1 из сдвига игрока, удвойте и прибавьте сдвиг соперника. Если у белых 2, а у чёрных 3, белые начинают с (2 − 1) × 2 + 3 = 5, а чёрные с (3 − 1) × 2 + 2 = 6.',
    draw: 'Повторите жребий',
    drawHow:
      'Сравните первые кости бросков обоих игроков. Здесь 4 против 4, поэтому оба берут следующий, и 6 больше 1: начинают белые. В коротких нардах они играют эти 6 и 1. В длинных взяли бы следующий бросок, 2:1.',
    follow: 'Сверьте протокол матча',
    followHow:
      'Дальше каждый бросок должен быть следующим в строке того, кто бросает, без пропусков. Бросок, которым нельзя сходить, тоже считается.',
    otherSchemes: 'Смешанные и живые броски',
    mixedByHand:
      'Каждый смешанный бросок расходует по одному броску из обеих строк. Для каждой кости сложите значения белых и чёрных, возьмите остаток от деления на 6 и прибавьте 1. Так 4:1 и 4:5 дают 3:1.',
    liveByHand:
      'У живых бросков нет архива. Для каждого броска оба устройства раскрывают свою долю — случайное число, запечатанное заранее. Из двух долей по неизменной формуле получаются кости. В протоколе матча есть обе доли каждого броска.',
    limits: 'От чего не защищают никакие броски',
    limitPage:
      'Эту страницу присылает сервер, и нечестный сервер мог бы прислать такую, что выдаст ваши будущие броски. Клиент для командной строки от неё не зависит.',
    limitStop: 'Сервер всё ещё может оборвать матч, подделать просрочку времени или не выдать пароль.',
    limitMoves:
      'Ваше устройство подписывает ходы, поэтому подделка будет замечена. Сервер всё же может заявить, что ваше место заняло другое устройство: об этом узнают оба игрока, а ваша квитанция не даст доказательства.',
    toVerify: 'Проверить автоматически',
  },
);
