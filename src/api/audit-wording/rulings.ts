/** The answers to a dispute. */
export const RULING_PHRASES = {
  agrees: ["The player's files agree with the server's record.", 'Файлы игрока сходятся с записью сервера.'],
  'files-depart': [
    "The player's files depart from the server's record, and no signature of the server backs them.",
    'Файлы игрока расходятся с записью сервера, и подпись сервера их не подтверждает.',
  ],
  'server-contradicted': [
    'The server signed something that contradicts its own record or the rules.',
    'Сервер подписал то, что противоречит его собственной записи или правилам.',
  ],
  'record-damaged': ["The server's own record fails its audit.", 'Запись самого сервера не проходит аудит.'],
  'match-deleted': [
    'The server signed a match that it no longer has.',
    'Сервер подписал матч, которого у него больше нет.',
  ],
  'on-act': ['Event {seq}', 'Событие {seq}'],
  'act-signed': [
    'The player signed it: it bears the signature of the key that their seat played with.',
    'Игрок подписал это сам: здесь стоит подпись ключа, с которым он играл.',
  ],
  'act-forged': [
    "The server signed a history with an act that the player's key did not sign.",
    'Сервер подписал историю с действием, которого ключ игрока не подписывал.',
  ],
  'act-by-other-device': [
    "The server says that another device took over the seat. Only that device's receipt can confirm it.",
    'По словам сервера, место заняло другое устройство. Подтвердить это может только его квитанция.',
  ],
  'act-not-signed': [
    "That seat was not signing, so it is the player's word against the server's.",
    'Действия этого игрока не подписывались, так что здесь его слово против слова сервера.',
  ],
  offline: [
    'This is the journal of an offline game. The server had no part in it, so it was checked alone.',
    'Это журнал партии без сервера. Сервер в ней не участвовал, поэтому журнал проверен сам по себе.',
  ],
} as const;

/** Why an admin gets no answer. */
export const REFUSAL_PHRASES = {
  'no-token': ['Give an admin token as "Authorization: Bearer".', 'Введите токен администратора.'],
  'wrong-token': ["That is not an admin's token.", 'Это не токен администратора.'],
  'too-many-tokens': [
    'Too many wrong tokens from this address. Try again in {seconds} s.',
    'Слишком много неверных токенов с этого адреса. Повторите через {seconds} с.',
  ],
  'no-match': ['There is no match {match}.', 'Матча {match} нет.'],
  'no-match-id': [
    'This server has no match with the id {id}.',
    'На этом сервере нет матча с идентификатором {id}.',
  ],
  'no-game': [
    'This server has no game with the number {game}.',
    'На этом сервере нет партии с номером {game}.',
  ],
  'was-deleted': [
    'Match {match} was deleted from the database, though other rows of it remain.',
    'Матч {match} удалён из базы, хотя другие его строки остались.',
  ],
  'no-act': [
    "Event {seq} is no act of a player. The match's timeline has the numbers.",
    'Событие {seq} не является действием игрока. Номера есть в хронике матча.',
  ],
  'no-file': ['Match {match} has no such file.', 'У матча {match} нет такого файла.'],
  'file-damaged': [
    "{file} cannot be made, because the match's rows are damaged. Its audit says where.",
    'Файл {file} не собрать: строки матча повреждены. Где именно, покажет аудит.',
  ],
  'still-running': [
    "Match {match} is still running, and a player's files hold its dice. Abort it, or wait for its end.",
    'Матч {match} ещё идёт, а в файлах игрока есть его броски. Прервите его или дождитесь конца.',
  ],
  'which-match': [
    'The files do not say which match they are of. Give its number.',
    'По файлам не видно, к какому матчу они относятся. Укажите его номер.',
  ],
  'nothing-to-compare': [
    'Nothing to compare. None of the files has events, a log or an archive of this match.',
    'Сравнивать нечего: ни в одном файле нет событий, протокола или архива этого матча.',
  ],
} as const;
