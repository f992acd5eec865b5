import { defineText } from '../i18n.js';

export const logText = defineText(
  {
    title: 'A result cannot be changed unnoticed',
    lead: 'Every match that is played here is added to a list that can only grow. Anyone may keep a copy of it, so no match can be deleted or rewritten unnoticed.',
    size: '{size, plural, one {# match} other {# matches}} so far',
    private: 'The list has no names and no moves, so a private match stays private.',
    checkpoint: 'The latest summary (checkpoint)',
    checkpointMeans:
      'The site signs a summary of the list: its length, and a fingerprint of all of it. This browser has checked the signature.',
    falseCheckpoint: 'The site has not properly vouched for this log, so it cannot be relied on.',
    key: 'Key of the log',
    mirror: 'Keep your own copy',
    mirrorHow: 'This command copies the log. Each later run checks that nothing in it has changed.',
    otherTools: 'Any tool for tiled transparency logs (C2SP) can read it too, at this address:',
    limit:
      'If a site showed different logs to different people, they would find out only by comparing what they were shown.',
    entered: 'Entered in the <log>public log</log> as number {index}.',
    absent: 'The site has not entered this match in its public log. Keep your receipt.',
    'not-this-match': 'The public log does not have this match as you saw it. Keep your receipt.',
    rewritten: 'The public log has been rewritten since this browser last saw it.',
    unchecked: 'The public log could not be compared with the one that this browser saw before.',
    replaced:
      'The site has begun a new public log since this browser last saw it, as it does when restored from a backup.',
    saveCheckpoints: 'Save the evidence',
  },
  {
    title: 'Результат не подправишь задним числом',
    lead: 'Каждый сыгранный здесь матч попадает в список, который можно только дополнять. Копию списка может хранить кто угодно, поэтому незаметно удалить или переписать матч нельзя.',
    size: 'Сейчас в списке {size, plural, one {# матч} few {# матча} many {# матчей} other {# матча}}',
    private: 'Ни имён, ни ходов в списке нет, так что чужой матч по нему не посмотреть.',
    checkpoint: 'Последняя сводка (checkpoint)',
    checkpointMeans:
      'Сайт подписывает сводку: сколько матчей в списке и какой у него отпечаток. Ваш браузер проверил подпись.',
    falseCheckpoint: 'Сайт не заверил этот реестр как следует, поэтому полагаться на него нельзя.',
    key: 'Ключ реестра',
    mirror: 'Храните свою копию',
    mirrorHow:
      'Эта команда копирует реестр. Каждый следующий запуск проверяет, что в нём ничего не изменилось.',
    otherTools: 'Его прочтёт и любая программа для журналов прозрачности (C2SP) по этому адресу:',
    limit:
      'Если сайт показывает разным людям разные реестры, они узнают об этом, только сравнив их между собой.',
    entered: 'Матч внесён в <log>открытый реестр</log> под номером {index}.',
    absent: 'Сайт не внёс этот матч в открытый реестр. Сохраните квитанцию.',
    'not-this-match': 'В открытом реестре этот матч не такой, каким вы его видели. Сохраните квитанцию.',
    rewritten: 'Открытый реестр переписали после того, как этот браузер видел его в прошлый раз.',
    unchecked: 'Открытый реестр не удалось сравнить с тем, который этот браузер видел раньше.',
    replaced:
      'С прошлого раза сайт начал новый открытый реестр: так бывает после восстановления из резервной копии.',
    saveCheckpoints: 'Сохранить доказательство',
  },
);
