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
    readByAll: 'Этот чат могут читать зрители и администраторы сайта.',
    readByPlayers: 'Этот чат видите только вы двое и администраторы сайта.',
  },
);
