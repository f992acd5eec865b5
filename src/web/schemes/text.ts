import { defineText } from '../i18n.js';

export const schemeText = defineText(
  {
    sealed: 'Sealed',
    classic: 'Classic',
    mixed: 'Mixed',
    live: 'Live',
    named:
      '{scheme, select, sealed {Sealed} classic {Classic} mixed {Mixed} live {Live} other {Seeded}} dice',
    how: 'How it works',
    'sealed-how':
      'Before the game each player’s device makes 1,000 throws and seals them, so that even the server cannot see them. At each roll both devices open their next throw, and the two together decide the dice.',
    'sealed-changed': 'A changed throw is caught at once.',
    'classic-how':
      'This is NardGammon’s method. Before the game each device makes 1,000 throws of its own. Both players keep them all in a locked archive, whose password comes when the match is over.',
    'mixed-how':
      'Before the game each device makes 1,000 throws, and both players keep them in a locked archive. Every die is then made from one throw of each.',
    'live-how': 'Both devices make each throw together, at the moment of the roll.',
    'classic-changed': 'A changed throw is caught: yours at once, your opponent’s after the match.',
    'mixed-changed': 'A changed throw is caught after the match.',
    'live-changed': 'A changed throw is caught at once.',
    playerCan: 'A player with a modified app can choose their own dice, so play somebody you trust.',
    playerCannot: 'No player alone can choose or foresee the dice.',
    nobodyCan:
      'Nobody can choose or foresee the dice: not your opponent, not the site, not the two together.',
    serverCan: 'The server knows the coming throws.',
    serverCannot: 'Not even the server knows the next throw.',
    tied: 'You must finish each game on the device where you began it.',
  },
  {
    sealed: 'Запечатанные',
    classic: 'Классика',
    mixed: 'Смешанные',
    live: 'Живые',
    named:
      '{scheme, select, sealed {Запечатанные броски} classic {Классические броски} mixed {Смешанные броски} live {Живые броски} other {Броски без сети}}',
    how: 'Как это устроено',
    'sealed-how':
      'Перед партией устройство каждого игрока заготавливает 1000 бросков и запечатывает их так, что не видно даже серверу. Когда пора бросать, оба открывают по одному, и из этих двух получается то, что выпадет на зарах.',
    'sealed-changed': 'Подмена броска видна сразу.',
    'classic-how':
      'Так играют на NardGammon. Перед партией устройство каждого игрока заготавливает ему 1000 бросков. Архив со всеми бросками сразу есть у обоих, а пароль к нему выдают после матча.',
    'mixed-how':
      'Перед партией устройство каждого игрока заготавливает 1000 бросков, и оба получают их в архиве под паролем. Каждый бросок в игре складывается из двух: вашего и соперника.',
    'live-how':
      'Заранее ничего не заготовлено: каждый бросок устройства игроков делают вместе, прямо во время хода.',
    'classic-changed': 'Подмену вашего броска видно сразу, а броска соперника — после матча.',
    'mixed-changed': 'Подмена броска видна после матча.',
    'live-changed': 'Подмена броска видна сразу.',
    playerCan:
      'Переделав приложение, игрок может сам выбрать себе броски. Играйте так только с тем, кому доверяете.',
    playerCannot: 'В одиночку игрок не может ни выбрать, ни подсмотреть броски.',
    nobodyCan: 'Выбрать или подсмотреть бросок не может никто: ни соперник, ни сайт, ни они вместе.',
    serverCan: 'Сервер знает броски наперёд.',
    serverCannot: 'Следующего броска не знает даже сервер.',
    tied: 'Доиграть партию можно только на том устройстве, где вы её начали.',
  },
);
