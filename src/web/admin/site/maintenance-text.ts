import { defineText } from '../../i18n.js';

export const maintenanceText = defineText(
  {
    title: 'Maintenance',
    lead: 'Tell everybody what is coming, and let the running matches finish before you stop the server.',
    notice: 'Notice',
    noticeIs: 'One line of plain text at the top of every page, until you remove it.',
    isShown: 'Everybody sees: {text}',
    text: 'Text',
    russian: 'In Russian (optional)',
    show: 'Show the notice',
    clear: 'Remove the notice',
    drain: 'Drain',
    drainIs:
      'During a drain no new match starts, and players are told why. Running matches go on, and nobody loses by absence or by a deadline. It lasts through restarts, until you end it.',
    isOn: 'The site has been drained since {since}.',
    inPlay: '{count, plural, =0 {No match is} one {# match is} other {# matches are}} being played.',
    refresh: 'Count again',
    begin: 'Drain the site',
    end: 'End the drain',
  },
  {
    title: 'Техработы',
    lead: 'Предупредите всех и дайте доиграть начатые матчи, прежде чем останавливать сервер.',
    notice: 'Объявление',
    noticeIs: 'Одна строка простого текста вверху каждой страницы, пока вы её не уберёте.',
    isShown: 'Все видят: {text}',
    text: 'Текст',
    russian: 'По-русски (необязательно)',
    show: 'Показать объявление',
    clear: 'Убрать объявление',
    drain: 'Запрет новых матчей',
    drainIs:
      'Пока действует запрет, новые матчи не начинаются, а игроки видят причину. Начатые доигрываются, и никто не проигрывает из-за неявки или срока. Перезапуск сервера запрет не снимает.',
    isOn: 'Новые матчи запрещены с {since}.',
    inPlay: 'Сейчас идёт матчей: {count, number}.',
    refresh: 'Пересчитать',
    begin: 'Запретить новые матчи',
    end: 'Снять запрет',
  },
);
