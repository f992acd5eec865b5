import { defineText } from '../i18n.js';

export const verdictText = defineText(
  {
    checking: 'Checking the tournament',
    proved:
      'Proved: the draw, every pairing and the standings follow from the record, and a receipt proves every match.',
    consistent:
      'Consistent: the draw, every pairing and every result follow from the server’s signed records.',
    failed: 'Failed: these files are not the record of an honest tournament.',
    matches:
      'Matches checked: {count, number}. Proved by a receipt that you added: {proved, number}. Without one, a server could have made a match up.',
    unfinished: 'The tournament was not played to its end.',
    onWord: 'What rests on somebody’s word',
    always:
      'On the server’s word: who the entrants are, and that it did not choose the last randomness of the draw.',
    organiser: 'On the organiser’s word:',
    keys: 'Signed by',
    onTrust: 'Each player’s own sequence is taken on trust.',
    addReceipts: 'Add the players’ receipts to this page, beside the ZIP.',
    receipts: 'Your receipts',
    unbound:
      'On the server’s word: the secret and the randomness of the draw, which the matches of a version 1 record do not name.',
    signed: 'This is signed with the key below. If the site has that key, the site is at fault.',
    unsigned: 'No signature shows who is at fault. If your copy may have been changed, download it again.',
  },
  {
    checking: 'Проверяем турнир',
    proved: 'Доказано: жеребьёвка, все пары и таблица следуют из записи, и каждый матч доказан квитанцией.',
    consistent: 'Согласуется: жеребьёвка, все пары и все результаты следуют из подписанных сервером записей.',
    failed: 'Не прошло: эти файлы — не запись честного турнира.',
    matches:
      'Проверено матчей: {count, number}. Доказано добавленной вами квитанцией: {proved, number}. Без неё нельзя исключить, что сервер выдумал матч.',
    unfinished: 'Турнир не доигран.',
    onWord: 'Что известно только с чьих-то слов',
    always: 'Со слов сервера: кто такие игроки и что последнюю случайность для жеребьёвки выбрал не он.',
    organiser: 'Со слов организатора:',
    keys: 'Подписано ключом',
    onTrust: 'Последовательность каждого игрока принята на веру.',
    addReceipts: 'Добавьте квитанции игроков на эту страницу вместе с архивом.',
    receipts: 'Ваши квитанции',
    unbound:
      'Со слов сервера: секрет и случайные числа жеребьёвки. В записи версии 1 матчи на них не ссылаются.',
    signed: 'Это подписано ключом, указанным ниже. Если это ключ сайта, виноват сайт.',
    unsigned: 'По подписям не видно, кто виноват. Если вашу копию могли изменить, скачайте её заново.',
  },
);
