import { defineText } from '../i18n.js';

export const explainText = defineText(
  {
    title: 'The site does not roll the dice',
    before:
      'Before a game, your device and your opponent’s each write down a long list of random throws and lock it, as if in an envelope. From then on neither list can be changed.',
    during:
      'At each roll, both devices show their next throw, and the dice are made from the two together. Nobody has both lists, so nobody knows what is coming.',
    after:
      'Your browser compares each throw with what was locked away. If anybody has swapped one, it tells you.',
    sealedOnly:
      'These are sealed dice, the usual kind. If a match has another kind, you are told before you sit down.',
    kinds: 'Which kinds of dice are there?',
    byHand: 'How do I check a game by hand?',
    keep: 'Before play, keep the archive',
    keepHow:
      'Press “Download shot archive”. The file holds both players’ 1,000 throws, under a password that no player has yet. Beside the board you can see the file’s fingerprint, a code that changes if anything in the file does. This command must print the same one.',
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
      'Live dice have no archive. Each device seals its half of a throw, a random number, and then both are opened. A fixed formula turns the two halves into dice. The match log lists both halves of every throw, as “shares”.',
    limits: 'What could a dishonest site still do?',
    limitPage:
      'This page comes from the server, and a dishonest server could send one that gives away your coming throws. A program that you install yourself, such as the one for the command line, is safe from that.',
    limitStop:
      'A server can still end a match, cut a player off or hold back the password. If it calls time too early, your device’s own clock shows that, and the match is not proved.',
    limitMoves:
      'Your device signs your moves, so a forged one is caught. A server can still claim that another device took your seat: both players are told, and your receipt then gives no proof.',
  },
  {
    title: 'Сайт зары не бросает',
    before:
      'Перед партией ваше устройство и устройство соперника составляют по длинному списку случайных бросков и запечатывают его, как в конверт. Поменять в нём уже ничего нельзя.',
    during:
      'На каждом ходу оба открывают по очередному броску, и из двух получается то, что выпало на зарах. Обоих списков нет ни у кого, поэтому никто не знает, что выпадет.',
    after:
      'Ваш браузер сверяет каждый бросок с тем, что было запечатано. Если бросок подменят, он вам скажет.',
    sealedOnly:
      'Так устроены запечатанные броски: обычно играют с ними. Если в матче они другие, вы узнаете об этом до игры.',
    kinds: 'Какие бывают виды бросков?',
    byHand: 'Как проверить партию вручную?',
    keep: 'До игры сохраните архив',
    keepHow:
      'Нажмите «Скачать архив бросков». В нём по 1000 бросков каждого игрока, а пароля пока нет ни у кого из вас. Рядом с доской можно посмотреть отпечаток архива — код, который меняется от любой правки в файле. Эта команда должна показать такой же.',
    open: 'После матча откройте его',
    openHow:
      'Пароль есть в итогах матча. Откройте архив в 7-Zip: встроенные архиваторы с ним обычно не справляются. Внутри по файлу от каждого игрока, тоже под паролем. Ключи к ним есть в итогах и в протоколе матча. В каждом файле строка из 1000 бросков.',
    start: 'Найдите начало каждой строки',
    startHow:
      'Сдвиги выбирают, когда броски уже запечатаны, поэтому заранее начало не знал никто. Вычтите 1 из сдвига игрока, удвойте и прибавьте сдвиг соперника. Если у белых 2, а у чёрных 3, белые начинают с (2 − 1) × 2 + 3 = 5, а чёрные с (3 − 1) × 2 + 2 = 6.',
    draw: 'Сложите две строки',
    drawHow:
      'На каждый бросок уходит по одной паре чисел из обеих строк. Для каждого зара сложите число белых и число чёрных, разделите на 6 и прибавьте к остатку 1. Так из 4:1 и 1:5 выходит 6:1, а из 6:3 и 6:2 — 1:6. Эти два броска — жребий белых и чёрных. На первых зарах 6 и 1, поэтому начинают белые.',
    follow: 'Сверьте протокол матча',
    followHow:
      'В коротких нардах первый ход играют тем, что выпало при жребии. Каждый следующий бросок должен складываться из очередных пар обеих строк, без пропусков. Бросок считается, даже если ходить было нечем.',
    otherSchemes: 'Другие виды бросков',
    classicByHand:
      'У классических бросков в архиве один текст с обеими строками, и ничего складывать не нужно: каждый берёт следующий бросок из своей строки.',
    mixedByHand:
      'Программы могут также заказать смешанные или живые броски. Смешанные складываются так же, но в архиве обе строки лежат одним текстом, и сервер может его прочесть.',
    liveByHand:
      'У живых бросков архива нет. Каждое устройство запечатывает свою половину броска — случайное число, а потом обе открываются. Что выпало, считается по одной и той же формуле. В протоколе матча есть обе половины каждого броска.',
    limits: 'Что всё-таки может нечестный сайт?',
    limitPage:
      'Эту страницу присылает сервер, и нечестный сервер мог бы прислать такую, которая выдаст ваши будущие броски. Программе, которую вы установили сами, например версии для командной строки, это не грозит.',
    limitStop:
      'Сервер может оборвать матч, отключить игрока или не выдать пароль. Если он раньше срока объявит, что время вышло, это заметят часы вашего устройства, и вердикта «Доказано» не будет.',
    limitMoves:
      'Ваше устройство подписывает каждый ход, так что подделку заметят. Но сервер может заявить, будто вы перешли на другое устройство. Об этом узнают оба игрока, и по вашей квитанции вердикта «Доказано» не будет.',
  },
);
