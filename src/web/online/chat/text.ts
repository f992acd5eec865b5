import { defineText } from '../../i18n.js';

export const chatText = defineText(
  {
    chat: 'Chat',
    message: 'Message',
    send: 'Send',
    mute: 'Mute the chat',
    unmute: 'Unmute the chat',
    muted: 'The chat is muted',
    closed: 'The chat is closed',
    openToYou: 'The players’ chat is open to spectators. Only the players can write in it.',
    readByAll: 'Spectators and the site’s admins can read this chat.',
    readByPlayers: 'Only you two and the site’s admins can read this chat.',
  },
  {
    chat: 'Чат',
    message: 'Сообщение',
    send: 'Отправить',
    mute: 'Отключить чат',
    unmute: 'Включить чат',
    muted: 'Чат отключён',
    closed: 'Чат закрыт',
    openToYou: 'Чат игроков открыт для зрителей. Писать в нём могут только игроки.',
    readByAll: 'Этот чат могут читать зрители и администраторы сайта.',
    readByPlayers: 'Этот чат видите только вы двое и администраторы сайта.',
  },
);
