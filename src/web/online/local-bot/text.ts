import { defineText } from '../../i18n.js';

export const botText = defineText(
  {
    tryHonesty: 'See the dice checked',
    about:
      'One game against a bot, run and checked exactly like a match with a person, with the verdict at the end. The bot plays from this page, so its dice are made on this device too.',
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
      'Одна партия с ботом. Она идёт и проверяется так же, как матч с человеком, а в конце будет вердикт. Бот играет с этой страницы, поэтому и его броски создаются на этом устройстве.',
    start: 'Начать',
    player: 'Игрок',
    computer: 'Компьютер',
    here: 'Бот играет с этой страницы, поэтому и его броски создаются на этом устройстве.',
    stopped: 'Бот остановился.',
    restart: 'Запустить снова',
  },
);
