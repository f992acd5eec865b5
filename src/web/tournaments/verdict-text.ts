import { defineText } from '../i18n.js';

export const verdictText = defineText(
  {
    checking: 'Checking the tournament',
    proved:
      'Proved: the draw, the pairings and the standings are right, and a player’s receipt proves every match.',
    consistent: 'Consistent: the draw, the pairings and the results all agree with the server’s own records.',
    failed: 'Failed: these files contradict each other or the tournament’s rules.',
    matches:
      'Matches checked: {count, number}. Proved by a receipt that you added: {proved, number}. Only a receipt shows that the server did not make a match up.',
    unfinished: 'The tournament was not played to its end.',
    onWord: 'What rests on somebody’s word',
    always:
      'On the server’s word: who the players are, and that it did not pick the last random number of the draw itself.',
    organiser: 'On the word of the organiser or the server:',
    keys: 'Signed by',
    onTrust: 'With classic dice, you trust each player to have made their own throws at random.',
    addReceipts: 'Add the players’ receipts to this page, beside the ZIP.',
    receipts: 'Your receipts',
    unbound:
      'On the server’s word: the numbers behind the draw. In this older kind of record (version 1), the matches do not confirm them.',
    signed: 'These files are signed with the key below. If it is the site’s key, the site is at fault.',
    unsigned: 'The files do not show who is at fault. Your copy may just be damaged, so download it again.',
  },
  {
    checking: 'Проверяем турнир',
    proved: 'Доказано: жеребьёвка, пары и таблица верны, а каждый матч подтверждён квитанцией игрока.',
    consistent: 'Противоречий нет: жеребьёвка, пары и результаты сходятся с записями самого сервера.',
    failed: 'Не сходится: файлы противоречат друг другу или правилам турнира.',
    matches:
      'Проверено матчей: {count, number}. Из них подтверждено вашими квитанциями: {proved, number}. Только по квитанции видно, что сервер не выдумал матч.',
    unfinished: 'Турнир не доигран.',
    onWord: 'Чему приходится верить на слово',
    always:
      'Со слов сервера: кто эти игроки и что последнее случайное число для жеребьёвки выбрал не он сам.',
    organiser: 'Со слов организатора или сервера:',
    keys: 'Подписано ключом',
    onTrust: 'При классических бросках приходится верить, что игроки не подбирали их себе.',
    addReceipts: 'Добавьте квитанции игроков на эту страницу вместе с архивом.',
    receipts: 'Ваши квитанции',
    unbound:
      'Со слов сервера: числа, по которым шла жеребьёвка. В старых записях (версия 1) матчи их не подтверждают.',
    signed: 'Файлы подписаны ключом, который указан ниже. Если это ключ сайта, виноват сайт.',
    unsigned: 'По файлам не видно, чья это вина. Возможно, копия просто повреждена: скачайте её заново.',
  },
);
