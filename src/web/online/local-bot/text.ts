import { defineText } from '../../i18n.js';

export const botText = defineText(
  {
    tryHonesty: 'See the dice checked',
    about:
      'Play one game against a bot, and see it checked just like a match with a person. The bot plays from this page, so its dice are made on this device too.',
    start: 'Start',
    player: 'Player',
    computer: 'Computer',
    here: 'The bot plays from this page, so its dice are made on this device too.',
    stopped: 'The bot has stopped.',
    restart: 'Start it again',
  },
  {
    tryHonesty: 'Проверка бросков в деле',
    about:
      'Сыграйте партию с ботом и посмотрите, как её проверят: точно так же, как матч с человеком. Бот играет с этой же страницы, поэтому и его броски делает ваше устройство.',
    start: 'Начать',
    player: 'Игрок',
    computer: 'Компьютер',
    here: 'Бот играет с этой же страницы, поэтому и его броски делает ваше устройство.',
    stopped: 'Бот остановился.',
    restart: 'Запустить снова',
  },
);
