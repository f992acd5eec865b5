import { defineText } from '../../i18n.js';

export const botText = defineText(
  {
    title: 'No opponent?',
    playOffline: 'Play the computer',
    tryHonesty: 'Try honesty control against the bot',
    about:
      'A private one-point match on this server, with real archives and a real verdict at the end. The bot plays from this page, so its dice are made on this device too.',
    game: 'Game',
    start: 'Start',
    player: 'Player',
    computer: 'Computer',
    here: 'The bot plays from this page, so its dice are made on this device too.',
    stopped: 'The bot has stopped.',
    restart: 'Start it again',
  },
  {
    title: 'Нет соперника?',
    playOffline: 'Сыграть с компьютером',
    tryHonesty: 'Контроль честности с ботом',
    about:
      'Закрытый матч до одного очка на этом сервере, с настоящими архивами и настоящим вердиктом в конце. Бот играет с этой страницы, поэтому и его броски создаются на этом устройстве.',
    game: 'Игра',
    start: 'Начать',
    player: 'Игрок',
    computer: 'Компьютер',
    here: 'Бот играет с этой страницы, поэтому и его броски создаются на этом устройстве.',
    stopped: 'Бот остановился.',
    restart: 'Запустить снова',
  },
);
