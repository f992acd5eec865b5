import { defineText } from '../../platform/translate.js';

/** Why an admin gets no answer. */
export const refusalText = defineText(
  {
    'no-token': 'Give an admin token as "Authorization: Bearer".',
    'wrong-token': "That is not an admin's token.",
    'too-many-tokens': 'Too many wrong tokens from this address. Try again in {seconds} s.',
    'no-match': 'There is no match {match}.',
    'no-match-id': 'This server has no match with the id {id}.',
    'no-game': 'This server has no game with the number {game}.',
    'was-deleted': 'Match {match} was deleted from the database, though other rows of it remain.',
    'no-act': "Event {seq} is no act of a player. The match's timeline has the numbers.",
    'no-file': 'Match {match} has no such file.',
    'file-damaged': "{file} cannot be made, because the match's rows are damaged. Its audit says where.",
    'still-running':
      "Match {match} is still running, and a player's files hold its dice. Abort it, or wait for its end.",
    'which-match': 'The files do not say which match they are of. Give its number.',
    'nothing-to-compare':
      'Nothing to compare. None of the files has events, a log or an archive of this match.',
  },
  {
    'no-token': 'Введите токен администратора.',
    'wrong-token': 'Это не токен администратора.',
    'too-many-tokens': 'Слишком много неверных токенов с этого адреса. Повторите через {seconds} с.',
    'no-match': 'Матча {match} нет.',
    'no-match-id': 'На этом сервере нет матча с идентификатором {id}.',
    'no-game': 'На этом сервере нет партии с номером {game}.',
    'was-deleted': 'Матч {match} удалён из базы, хотя другие его строки остались.',
    'no-act': 'Событие {seq} — не действие игрока. Номера есть в хронологии матча.',
    'no-file': 'У матча {match} нет такого файла.',
    'file-damaged': 'Файл {file} не собрать: строки матча повреждены. Где именно, покажет аудит.',
    'still-running':
      'Матч {match} ещё идёт, а в файлах игрока есть его броски. Прервите его или дождитесь конца.',
    'which-match': 'По файлам не видно, к какому матчу они относятся. Укажите его номер.',
    'nothing-to-compare':
      'Сравнивать нечего: ни в одном файле нет событий, протокола или архива этого матча.',
  },
);
