import { defineText } from '../../i18n.js';

export const byHandText = defineText(
  {
    title: 'Check it by hand',
    whichGame: 'Which game',
    game: 'Game {number, number}',
    open: 'Open {archive} with 7-Zip and the password. It holds two lines of 1,000 throws, white’s and black’s.',
    openLocked: 'Open {archive} with 7-Zip and the password. It holds one file from each player.',
    openFiles:
      'Open each file with the key that its player gave after the game. It holds a line of 1,000 throws.',
    noKey: 'No key was given for {file}. The match log lists the throws that this player opened.',
    asText: 'Both lines as one text',
    starts: 'The two offsets say at which throw each line starts.',
    add: 'Every throw takes the next one of both lines. Add their first dice, divide by 6, and add 1 to the remainder. Here {white, number} + {black, number} = {sum, number} leaves {remainder, number}, so the die is {die, number}. Do the same with their second dice.',
    read: 'Every throw is the next one in its player’s own line.',
    line: '{seat, select, white {White’s} other {Black’s}} line',
    source: 'no. {place, number} is {dice}',
    dice: 'Throw',
    draw: 'Draw',
    turn: 'Turn {number, number}',
    goOn: 'Go on in the same way, and compare each throw with the match log.',
  },
  {
    title: 'Проверьте вручную',
    whichGame: 'Какую партию',
    game: 'Партия {number, number}',
    open: 'Откройте {archive} в 7-Zip и введите пароль. Внутри две строки по 1000 бросков: белых и чёрных.',
    openLocked: 'Откройте {archive} в 7-Zip и введите пароль. Внутри по одному файлу от каждого игрока.',
    openFiles:
      'Откройте каждый файл ключом, который игрок отдал после партии. В файле строка из 1000 бросков.',
    noKey: 'Ключа к {file} нет. Броски, которые открыл этот игрок, перечислены в протоколе матча.',
    asText: 'Обе строки одним текстом',
    starts: 'По двум сдвигам найдите, с какого броска начинается каждая строка.',
    add: 'На каждый бросок уходит по одному из обеих строк. Сложите первые кости, разделите на 6 и прибавьте к остатку 1. Здесь {white, number} + {black, number} = {sum, number}, остаток {remainder, number}, значит, выпало {die, number}. Со вторыми костями так же.',
    read: 'Каждый бросок — следующий в строке того, кто бросает.',
    line: 'Строка {seat, select, white {белых} other {чёрных}}',
    source: '№ {place, number} — {dice}',
    dice: 'Выпало',
    draw: 'Жребий',
    turn: 'Ход {number, number}',
    goOn: 'Продолжайте так же и сверяйте каждый бросок с протоколом матча.',
  },
);
