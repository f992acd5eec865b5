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
      'Before the game each device makes 1,000 throws and locks them, even from the server. At each roll both open their next throw, and the dice are made from the two.',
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
    tied: 'Each game is tied to this device: you cannot finish it on another.',
  },
  {
    sealed: 'Запечатанные',
    classic: 'Классика',
    mixed: 'Смешанные',
    live: 'Живые',
    named:
      '{scheme, select, sealed {Запечатанные броски} classic {Классические броски} mixed {Смешанные броски} live {Живые броски} other {Броски из зерна}}',
    how: 'Как это устроено',
    'sealed-how':
      'Перед партией каждое устройство создаёт 1000 бросков и запирает их даже от сервера. При каждом броске оба открывают по одному, и кости складываются из двух.',
    'sealed-changed': 'Подмена броска видна сразу.',
    'classic-how':
      'Это способ NardGammon. Перед партией каждое устройство создаёт свои 1000 бросков. Оба игрока хранят их в запертом архиве, а пароль получают после матча.',
    'mixed-how':
      'Перед партией каждое устройство создаёт 1000 бросков, и оба игрока хранят их в запертом архиве. Каждая кость складывается из бросков обоих.',
    'live-how': 'Каждый бросок оба устройства создают вместе, в момент броска.',
    'classic-changed': 'Подмена броска видна: вашего — сразу, чужого — после матча.',
    'mixed-changed': 'Подмена броска видна после матча.',
    'live-changed': 'Подмена броска видна сразу.',
    playerCan:
      'Игрок с изменённым приложением может выбрать себе броски, поэтому играйте с тем, кому доверяете.',
    playerCannot: 'Игрок в одиночку не может выбрать или предвидеть броски.',
    nobodyCan: 'Выбрать или подсмотреть бросок не может никто: ни соперник, ни сайт, ни они вместе.',
    serverCan: 'Сервер знает будущие броски.',
    serverCannot: 'Следующий бросок не знает даже сервер.',
    tied: 'Партия привязана к этому устройству: на другом её не доиграть.',
  },
);
