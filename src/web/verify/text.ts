import { defineText } from '../i18n.js';

export const verifyText = defineText(
  {
    title: 'Verify a match',
    lead: 'Add the files of a match, and this device checks every throw and move. Nothing is sent anywhere.',
    dropFiles: 'Drop files here, or choose them',
    whichFiles:
      'Your receipt is enough. Add your opponent’s too, and the two are compared. Or add the shot archives with the match log.',
    paste: 'Or paste a match log or an offline journal',
    pastedText: 'Pasted text',
    password: 'Password of the archives',
    pins: 'Pinned server keys (optional)',
    strayPin:
      '“{word}” is not a key, so the pinned keys stay as they were. A key has 64 characters and its id has 32, all of them digits or the letters a to f.',
    remove: 'Remove {name}',
    checking: 'Checking…',
    verdict: 'Verdict',
    verdictOn: 'Verdict on match {number}',
    'kind-archive': 'Archive',
    'kind-sequences': 'Throws',
    'kind-log': 'Log',
    'kind-record': 'Record',
    'kind-receipt': 'Receipt',
    'kind-journal': 'Journal',
    'kind-password': 'Password',
    'kind-ignored': 'Not used',
  },
  {
    title: 'Проверка матча',
    lead: 'Добавьте файлы матча, и ваше устройство проверит каждый бросок и ход. Никуда отправлять их не нужно.',
    dropFiles: 'Перетащите файлы сюда или выберите их',
    whichFiles:
      'Хватит вашей квитанции. Добавите квитанцию соперника — сверим обе. Подойдут и архивы бросков вместе с протоколом матча.',
    paste: 'Или вставьте протокол матча либо журнал партии',
    pastedText: 'Вставленный текст',
    password: 'Пароль от архивов',
    pins: 'Закреплённые ключи сервера (необязательно)',
    strayPin:
      '«{word}» не похоже на ключ, поэтому закреплённые ключи остались прежними. В ключе 64 знака, в его коротком номере 32, и только цифры и буквы от a до f.',
    remove: 'Убрать {name}',
    checking: 'Проверяем…',
    verdict: 'Вердикт',
    verdictOn: 'Вердикт по матчу {number}',
    'kind-archive': 'Архив',
    'kind-sequences': 'Броски',
    'kind-log': 'Протокол',
    'kind-record': 'Запись',
    'kind-receipt': 'Квитанция',
    'kind-journal': 'Журнал',
    'kind-password': 'Пароль',
    'kind-ignored': 'Не нужен',
  },
);
