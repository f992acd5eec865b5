import { defineText } from '../i18n.js';

export const opponentText = defineText(
  {
    title: 'Recent opponents',
    online: 'online',
    invite: 'Play again',
    showMore: 'Show more',
    visibility: 'Being online',
    hide: 'Hide that I am online',
    hideMeans:
      'Members you have played lately see when you have this site open. Hide it, and you always look offline to them. Anybody can still watch your rated matches, and see a match that you open to all.',
  },
  {
    title: 'Недавние соперники',
    online: 'в сети',
    invite: 'Позвать',
    showMore: 'Показать ещё',
    visibility: 'Кто видит, что вы в сети',
    hide: 'Скрывать, что я в сети',
    hideMeans:
      'Те, с кем вы недавно играли, видят, когда у вас открыт сайт. Скройте это, и для них вы всегда будете не в сети. Ваши матчи на рейтинг и матчи для всех желающих по-прежнему видны всем.',
  },
);
