import { LIST_FAULTS, LIST_LIMITS } from '../../../formats/name-list.js';
import { LIMITS } from '../../../game/protocol/limits.js';
import { RefusedError } from '../../../game/protocol/refusal.js';
import { defineText } from '../../i18n.js';
import { TextError } from '../../ui/error-text.js';

const faultText = defineText(LIST_FAULTS, {
  'long-list': `В списке может быть до ${LIST_LIMITS.lines} строк, в каждой до ${LIST_LIMITS.lineLength} знаков и ${LIST_LIMITS.columns} столбцов.`,
  'open-quote': 'Список не читается: кавычка открыта и не закрыта.',
  'no-names': 'В списке нет имён.',
  'which-column':
    'В списке несколько столбцов с текстом. Скопируйте только имена или озаглавьте их столбец «Имя».',
  'wide-row': 'В строке «{text}» столбцов больше, чем заголовков.',
  'no-name': 'В строке «{text}» нет имени.',
  mail: 'Похоже, в «{text}» есть адрес почты или мессенджера. Имена видны всем, поэтому уберите его.',
  phone: 'Похоже, в «{text}» есть телефон или дата. Имена видны всем, поэтому уберите это.',
  link: 'Похоже, в «{text}» есть ссылка. Имена видны всем, поэтому уберите её.',
  columns: 'Похоже, в «{text}» несколько столбцов. Имена видны всем, поэтому скопируйте только их.',
  'bad-name': `Имя «{text}» не подходит. В имени может быть до ${LIMITS.nameLength} печатных знаков.`,
  'bad-rating': 'Рейтинг «{text}» — не число от 0 до 9999.',
});

/** Puts what is wrong with a list into the user's language. */
export function worded(error: unknown): unknown {
  const reason = error instanceof RefusedError && error.reason;
  return reason ? new TextError(faultText, reason) : error;
}

export const listText = defineText(
  {
    title: 'A list of players',
    hint: 'Copy the cells from a spreadsheet, or type one name to a line. Each player then opens the link and picks their name.',
    names: 'Names',
    file: 'Or open a CSV file',
    tooLong: 'A list can have up to {most, number} characters.',
    notText:
      'This file is not text in the UTF-8 encoding. In your spreadsheet, save it as “CSV UTF-8”, or copy its cells and paste them here.',
    read: 'Read the list',
    check: 'Check what was read',
    separator: 'Each line holds',
    'by-none': 'One name',
    'by-tab': 'Columns, parted by tabs',
    'by-semicolon': 'Columns, parted by semicolons',
    'by-bar': 'Columns, parted by |',
    'by-comma': 'Columns, parted by commas',
    'by-names': 'Several names, parted by commas',
    column: 'Column {number, number}: {sample}',
    ignored: 'Leave out',
    name: 'Name',
    rating: 'Rating',
    division: 'Division',
    pickColumn:
      'Say which column holds the names. If each line has several players, say that under “Each line holds”.',
    seeds: 'Seeds',
    unseeded: 'Not from this list',
    byOrder: 'In the order of this list',
    byRating: 'By the ratings in this list',
    seedCount: 'How many seeds',
    all: 'All',
    replacesSeeds: 'These seeds replace the present ones.',
    otherSizes:
      'The divisions in this list have {listed} players. The league’s terms give {due}, so some players will be in another division. To keep the list’s, create a league with its sizes.',
    rows: 'Untick a row that is not a player. Only the names and the seeds leave this device.',
    seed: 'seeded {seed, number}',
    known: 'already in the tournament',
    repeat: 'like a name above, so it is added only once',
    faulty:
      '{count, plural, one {One row} other {# rows}} cannot be read. Untick what is marked in red, or change the list.',
    noneTaken: 'No row is ticked.',
    back: 'Change the list',
    add: 'Confirm {count, plural, one {one player} other {# players}}',
  },
  {
    title: 'Список игроков',
    hint: 'Скопируйте ячейки из таблицы или впишите по одному имени в строке. Каждый игрок потом откроет ссылку и выберет себя.',
    names: 'Имена',
    file: 'Или откройте файл CSV',
    tooLong: 'В списке может быть до {most, number} знаков.',
    notText:
      'Этот файл — не текст в кодировке UTF-8. Сохраните таблицу как «CSV UTF-8» или скопируйте её ячейки и вставьте сюда.',
    read: 'Прочитать список',
    check: 'Проверьте список',
    separator: 'Что в каждой строке',
    'by-none': 'Одно имя',
    'by-tab': 'Столбцы через табуляцию',
    'by-semicolon': 'Столбцы через точку с запятой',
    'by-bar': 'Столбцы через |',
    'by-comma': 'Столбцы через запятую',
    'by-names': 'Несколько имён через запятую',
    column: 'Столбец {number, number}: {sample}',
    ignored: 'Пропустить',
    name: 'Имя',
    rating: 'Рейтинг',
    division: 'Дивизион',
    pickColumn:
      'Укажите, в каком столбце имена. Если в строке несколько игроков, выберите это в поле «Что в каждой строке».',
    seeds: 'Посев',
    unseeded: 'Не по этому списку',
    byOrder: 'В порядке этого списка',
    byRating: 'По рейтингам из списка',
    seedCount: 'Сколько сеяных',
    all: 'Все',
    replacesSeeds: 'Этот посев заменит нынешний.',
    otherSizes:
      'Размеры дивизионов в списке: {listed}. По условиям лиги выйдет {due}, и кто-то окажется в другом дивизионе. Чтобы этого не было, создайте лигу с размерами из списка.',
    rows: 'Снимите галочку, если в строке не игрок. На сервер уйдут только имена и посев.',
    seed: 'посев {seed, number}',
    known: 'уже в турнире',
    repeat: 'похожее имя есть выше, поэтому добавится один раз',
    faulty:
      'Строк, которые не читаются: {count, number}. Снимите галочки с красных строк или исправьте список.',
    noneTaken: 'Не отмечена ни одна строка.',
    back: 'Исправить список',
    add: 'Подтвердить: {count, plural, one {# игрок} few {# игрока} other {# игроков}}',
  },
);
