import { defineText } from '../../i18n.js';

export const newsText = defineText(
  {
    hasCome: '{name} has come to play',
    gameWaits: 'Your game with {name} cannot go on without you, and your clock may be running',
    otherDevice: 'The server says that {name} now plays from another device.',
    goToTable: 'Go to the board',
    invitationUsed:
      'This invitation was already used: {name} took the seat, and you are watching. If that was you, go on in the browser where you sat down.',
    invitationClosed: 'This invitation was cancelled or has run out. Ask for a new one.',
  },
  {
    hasCome: '{name} ждёт вас за доской',
    gameWaits: '{name} ждёт: без вас партия стоит, а ваши часы могут идти',
    otherDevice: 'По словам сервера, {name} теперь играет с другого устройства.',
    goToTable: 'К доске',
    invitationUsed:
      'Приглашение уже использовано: за доской {name}, а вы — зритель. Если это были вы, вернитесь в тот браузер, где сели играть.',
    invitationClosed: 'Приглашение отменено или устарело. Попросите новое.',
  },
);
