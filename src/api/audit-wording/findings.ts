/** What an audit can find in the database, beyond what the verifier finds in files. */
export const FAULT_PHRASES = {
  'deleted-match': [
    "The match's own row was deleted, though other rows of it remain.",
    'Строка матча удалена, хотя другие его строки остались.',
  ],
  'signed-and-gone': [
    "The player's file holds a signature of this server on a match that is not in its database.",
    'В файле игрока есть подпись этого сервера под матчем, которого нет в его базе.',
  ],
  'logged-and-gone': [
    'The match is in the public log, and was deleted from the database.',
    'Матч есть в открытом реестре, но удалён из базы.',
  ],
  'not-as-logged': [
    'The stored match is not the one in the public log: it was rewritten.',
    'Матч в базе не тот, что в открытом реестре: его переписали.',
  ],
  'missing-row': ['A row was deleted.', 'Строка удалена.'],
  'extra-row': [
    'A row is stored that the signed events do not account for.',
    'В базе есть строка, о которой подписанные события не говорят.',
  ],
  'unreadable-row': ['A row is damaged, and cannot be read.', 'Строка повреждена и не читается.'],
  'missing-signature': ['A signature that the server made was removed.', 'Подпись сервера удалена.'],
  'row-differs': ['A row differs from the signed events.', 'Строка расходится с подписанными событиями.'],
  'changed-since-audit': [
    'Rows have changed since the match passed an audit.',
    'Строки изменились после того, как матч прошёл аудит.',
  ],
  unverifiable: ['The verifier cannot use what is stored.', 'Сохранённые данные не годятся для проверки.'],
} as const;

/** Where it was found. */
export const FINDING_PHRASES = {
  ...FAULT_PHRASES,
  'at-event': ['event {seq}', 'событие {seq}'],
  'at-entry': ['entry {position}', 'запись {position}'],
  'at-line': ['line {line} of {file}', 'строка {line} файла {file}'],
  'at-match': ['the match', 'матч'],
  'at-leaf': ['entry {index} of the public log', 'запись {index} открытого реестра'],
  'at-files': ["the match's files", 'файлы матча'],
  'at-rows': ["the match's rows", 'строки матча'],
  'at-summary': [`"{field}" in the match's summary`, 'поле «{field}» в сводке матча'],
  'at-archive': ['the archive of game {game}', 'архив партии {game}'],
  'at-game-number': ['the number of game {game}', 'номер партии {game}'],
  'at-upload': ['the upload of {#seat} in game {game}', 'последовательность в партии {game} ({#seat})'],

  'a-note': ['a note', 'заметка'],
  'a-seats': ['{#what} of {#seat}', '{#what} ({#seat})'],
  'a-match-created': ['the terms', 'условия'],
  'a-committed': ['a commitment', 'фиксация бросков'],
  'a-archive-sealed': ["the archive's hash", 'хеш архива'],
  'a-offset-picked': ['an offset', 'сдвиг'],
  'a-ready': ['an agreement to the offsets', 'согласие со сдвигами'],
  'a-offsets-frozen': ['the frozen offsets', 'зафиксированные сдвиги'],
  'a-revealed': ['a share', 'доля'],
  'a-drawn': ['the draw', 'жребий'],
  'a-thrown': ['a throw', 'бросок'],
  'a-played': ['a move', 'ход'],
  'a-game-ended': ["a game's result", 'итог партии'],
  'a-match-ended': ["the match's result", 'итог матча'],
} as const;
