import { defineText } from '../i18n.js';

export const callText = defineText(
  {
    playNow: 'Play now',
    playNowHint: 'An opponent of your strength',
    searching: 'Looking for an opponent',
    found: 'An opponent is found',
    challengedBy: '{name} challenges you',
    acceptedBy: '{name} has accepted your challenge',
    look: 'Look',
  },
  {
    playNow: 'Играть сейчас',
    playNowHint: 'С соперником вашей силы',
    searching: 'Ищем соперника',
    found: 'Соперник найден',
    challengedBy: '{name} вызывает вас на матч',
    acceptedBy: '{name}: ваш вызов принят',
    look: 'Посмотреть',
  },
);
