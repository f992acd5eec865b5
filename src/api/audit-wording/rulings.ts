import { defineText } from '../../platform/translate.js';

/** The answers to a dispute. */
export const rulingText = defineText(
  {
    agrees: "The player's files agree with the server's record.",
    'files-depart':
      "The player's files depart from the server's record, and no signature of the server backs them.",
    'server-contradicted': 'The server signed something that contradicts its own record or the rules.',
    'record-damaged': "The server's own record fails its audit.",
    'match-deleted': 'The server signed a match that it no longer has.',
    'on-act': 'Event {seq}',
    'act-signed': 'The player signed it: it bears the signature of the key that their seat played with.',
    'act-forged': "The server signed a history with an act that the player's key did not sign.",
    'act-by-other-device':
      "The server says that another device took over the seat. Only that device's receipt can confirm it.",
    'act-not-signed': "That seat was not signing, so it is the player's word against the server's.",
    offline: 'This is the journal of an offline game. The server had no part in it, so it was checked alone.',
  },
  {
    agrees: 'Файлы игрока сходятся с записью сервера.',
    'files-depart': 'Файлы игрока расходятся с записью сервера, и подпись сервера их не подтверждает.',
    'server-contradicted': 'Сервер подписал то, что противоречит его собственной записи или правилам.',
    'record-damaged': 'Запись самого сервера не проходит аудит.',
    'match-deleted': 'Сервер подписал матч, которого у него больше нет.',
    'on-act': 'Событие {seq}',
    'act-signed': 'Игрок подписал это сам: здесь стоит подпись ключа, с которым он играл.',
    'act-forged': 'Сервер подписал историю с действием, которого ключ игрока не подписывал.',
    'act-by-other-device':
      'По словам сервера, место заняло другое устройство. Подтвердить это может только его квитанция.',
    'act-not-signed': 'Действия этого игрока не подписывались, так что здесь его слово против слова сервера.',
    offline:
      'Это журнал партии без сервера. Сервер в ней не участвовал, поэтому журнал проверен сам по себе.',
  },
);
