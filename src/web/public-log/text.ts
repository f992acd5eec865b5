import { defineText } from '../i18n.js';

export const logText = defineText(
  {
    title: 'The public log',
    lead: 'Every match that ends here is entered in a list that can only grow. Anyone may keep a copy, so no match can be deleted or rewritten unseen.',
    size: '{size, plural, one {# match} other {# matches}} so far',
    private:
      'An entry has the number of a match and a fingerprint of its record. It has no names, and does not open the match.',
    checkpoint: 'Latest checkpoint',
    checkpointMeans:
      'The site signs the length of the list and a fingerprint of all of it. This browser has checked the signature.',
    falseCheckpoint: 'The signature on this checkpoint does not hold.',
    key: 'Key of the log',
    mirror: 'Keep a mirror',
    mirrorHow: 'This command copies the log. Each later run checks that nothing in it has changed.',
    otherTools: 'Any tool for tiled transparency logs (C2SP) can read it too, at this address:',
    limit:
      'A site that shows different logs to different people is caught only when they compare checkpoints.',
    entered: 'Entered in the <log>public log</log> as number {index}.',
    absent: 'The site has not entered this match in its public log. Keep your receipt.',
    'not-this-match': 'The public log does not have this match as you saw it. Keep your receipt.',
    rewritten: 'The public log has been rewritten since this browser last saw it.',
    unchecked: 'The public log could not be compared with the one that this browser saw before.',
    replaced:
      'The site has begun a new public log since this browser last saw it, as it does when restored from a backup.',
    saveCheckpoints: 'Save the checkpoints',
  },
  {
    title: 'Открытый реестр',
    lead: 'Каждый законченный здесь матч вносится в список, который может только расти. Копию может хранить любой, поэтому удалить или переписать матч незаметно нельзя.',
    size: 'Сейчас в нём {size, plural, one {# матч} few {# матча} many {# матчей} other {# матча}}',
    private:
      'В записи есть номер матча и отпечаток его истории. Имён в ней нет, и открыть по ней матч нельзя.',
    checkpoint: 'Последняя контрольная точка',
    checkpointMeans: 'Сайт подписывает длину списка и отпечаток всего списка. Этот браузер проверил подпись.',
    falseCheckpoint: 'Подпись под этой контрольной точкой не сходится.',
    key: 'Ключ реестра',
    mirror: 'Заведите копию',
    mirrorHow:
      'Эта команда копирует реестр. Каждый следующий запуск проверяет, что в нём ничего не изменилось.',
    otherTools: 'Его прочтёт и любая программа для журналов прозрачности (C2SP) по этому адресу:',
    limit:
      'Если сайт показывает разным людям разные реестры, это выяснится, только когда они сравнят контрольные точки.',
    entered: 'Внесён в <log>открытый реестр</log> под номером {index}.',
    absent: 'Сайт не внёс этот матч в открытый реестр. Сохраните квитанцию.',
    'not-this-match': 'В открытом реестре этот матч не такой, каким вы его видели. Сохраните квитанцию.',
    rewritten: 'Открытый реестр переписали после того, как этот браузер видел его в прошлый раз.',
    unchecked: 'Открытый реестр не удалось сравнить с тем, который этот браузер видел раньше.',
    replaced:
      'С прошлого раза сайт начал новый открытый реестр: так бывает после восстановления из резервной копии.',
    saveCheckpoints: 'Сохранить контрольные точки',
  },
);
