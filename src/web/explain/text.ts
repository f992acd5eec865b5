import { defineText } from '../i18n.js';

export const explainText = defineText(
  {
    title: 'How the dice work',
    lead: 'The server does not roll. Each player’s device makes its own throws before the game, and locks them. At each roll both devices open one, and the dice are made from the two. So nobody knows a throw in advance, and your browser checks each as it comes.',
    byHand: 'Check a game by hand',
    keep: 'Before play, keep the archive',
    keepHow:
      'Press “Download shot archive”. The file holds both players’ 1,000 throws, under a password that no player has yet. The table shows the file’s fingerprint, a number that changes if anything in the file does. This command must print the same one.',
    open: 'After the match, open it',
    openHow:
      'The results show the password. Use 7-Zip, because the tools built into most systems cannot open such archives. Inside is one locked file from each player. The results and the match log have their keys. Each file holds a line of 1,000 throws.',
    start: 'Find where each line starts',
    startHow:
      'Each player picks an offset after the throws are sealed, so nobody knew where play would begin. Take 1 from a player’s own offset, double that, and add the opponent’s offset. With white on 2 and black on 3, white starts at (2 − 1) × 2 + 3 = 5, and black at (3 − 1) × 2 + 2 = 6.',
    draw: 'Add the two lines',
    drawHow:
      'Every throw takes the next one of both lines. For each die, add white’s and black’s, divide by 6, and add 1 to the remainder. So 4:1 and 1:5 give 6:1, and then 6:3 and 6:2 give 1:6. These first two throws are the draw, white’s and then black’s. Their first dice are 6 and 1, so white starts.',
    follow: 'Follow the match log',
    followHow:
      'In backgammon the first turn is played with the two dice of the draw. Every roll after that must be made from the next throws of both lines, with none skipped. A roll that cannot be played counts too.',
    otherSchemes: 'With other kinds of dice',
    classicByHand:
      'With classic dice the archive holds both lines in one text, and nothing is added: each player rolls the next throw of their own line.',
    mixedByHand:
      'Programs can also ask for mixed or live dice. Mixed dice are added up as above, but the archive holds both lines in one text, which the server can read.',
    liveByHand:
      'Live dice have no archive. For each throw both devices reveal a random number, their share, which they sealed earlier. A fixed formula turns the two into dice. The match log lists both shares of every throw.',
    limits: 'What no kind of dice prevents',
    limitPage:
      'This page comes from the server, and a dishonest server could send one that gives away your coming throws. The packaged command-line client does not depend on it.',
    limitStop:
      'A server can still end a match, cut a player off or hold back the password. If it calls time too early, your device’s own clock shows that, and the match is not proved.',
    limitMoves:
      'Your device signs your moves, so a forged one is caught. A server can still claim that another device took your seat: both players are told, and your receipt then gives no proof.',
    toVerify: 'Let the Verify page do it',
  },
  {
    title: 'Как устроены броски',
    lead: 'Сервер кости не бросает. Перед партией устройство каждого игрока составляет свои броски и запирает их. Когда вы бросаете, оба устройства открывают по одному, и из двух складываются кости. Поэтому заранее бросок не знает никто, а ваш браузер сразу его проверяет.',
    byHand: 'Проверка партии вручную',
    keep: 'До игры сохраните архив',
    keepHow:
      'Нажмите «Скачать архив бросков». В файле по 1000 бросков каждого игрока под паролем, которого у игроков пока нет. За доской показан отпечаток файла: число, которое меняется от любой правки в нём. Эта команда должна напечатать такой же.',
    open: 'После матча откройте его',
    openHow:
      'Пароль показан в итогах матча. Возьмите 7-Zip: встроенные архиваторы такие архивы обычно не открывают. Внутри по одному запертому файлу от каждого игрока, а ключи к ним есть в итогах и в протоколе матча. В каждом файле строка из 1000 бросков.',
    start: 'Найдите начало каждой строки',
    startHow:
      'Сдвиги выбирают, когда броски уже запечатаны, поэтому заранее начало не знал никто. Вычтите 1 из сдвига игрока, удвойте и прибавьте сдвиг соперника. Если у белых 2, а у чёрных 3, белые начинают с (2 − 1) × 2 + 3 = 5, а чёрные с (3 − 1) × 2 + 2 = 6.',
    draw: 'Сложите две строки',
    drawHow:
      'На каждый бросок уходит по одному из обеих строк. Для каждой кости сложите значения белых и чёрных, разделите на 6 и прибавьте к остатку 1. Так из 4:1 и 1:5 выходит 6:1, а из 6:3 и 6:2 — 1:6. Эти два броска — жребий белых и чёрных. Первые кости в них 6 и 1, поэтому начинают белые.',
    follow: 'Сверьте протокол матча',
    followHow:
      'В коротких нардах первый ход делают костями жребия. Каждый следующий бросок должен складываться из очередных бросков обеих строк, без пропусков. Бросок, которым нельзя сходить, тоже считается.',
    otherSchemes: 'Другие виды бросков',
    classicByHand:
      'У классических бросков в архиве один текст с обеими строками, и ничего складывать не нужно: каждый берёт следующий бросок из своей строки.',
    mixedByHand:
      'Программы могут также заказать смешанные или живые броски. Смешанные складываются так же, но в архиве обе строки лежат одним текстом, и сервер может его прочесть.',
    liveByHand:
      'У живых бросков нет архива. Для каждого броска оба устройства раскрывают свою долю — случайное число, запечатанное заранее. Из двух долей по неизменной формуле получаются кости. В протоколе матча есть обе доли каждого броска.',
    limits: 'От чего не защищают никакие броски',
    limitPage:
      'Эту страницу присылает сервер, и нечестный сервер мог бы прислать такую, что выдаст ваши будущие броски. Клиент для командной строки от неё не зависит.',
    limitStop:
      'Сервер всё ещё может оборвать матч, отключить игрока или не выдать пароль. Если он объявит просрочку раньше времени, это покажут часы вашего устройства, и матч не будет доказан.',
    limitMoves:
      'Ваше устройство подписывает ходы, поэтому подделка будет замечена. Сервер всё же может заявить, что ваше место заняло другое устройство: об этом узнают оба игрока, а ваша квитанция не даст доказательства.',
    toVerify: 'Проверить автоматически',
  },
);
