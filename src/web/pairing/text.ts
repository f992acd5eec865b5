import { defineText } from '../i18n.js';

export const pairingText = defineText(
  {
    title: 'Your match, {name}',
    opensAt: 'It starts on {time}',
    opensIn: '(in {time})',
    waitingFor: 'Waiting for {name}',
    stay: 'Keep this page open: the match begins when you are both here, and no clock runs before that. Whoever has not come by {time} loses.',
    stayFreely:
      'Keep this page open: the match begins when you are both here. If that has not happened by {time}, it is called off, and nobody loses.',
    heldUp:
      'Maintenance has held up this match. Keep this page open: it begins once the work is over and you are both here. Nobody loses by not coming.',
    declined: 'This match will not be played. Nobody loses anything.',
    noStorage:
      'This page is inside another site, where your browser does not let it save your copy of the match.',
    ownTab: 'Play in a new tab',
    starting: 'Opening the board',
    won: 'You win: {name} did not come in time.',
    lost: 'You did not come in time, so {name} wins.',
    noShow: 'The match was not played: you were never both here in time.',
    cancelled: 'This match has been called off.',
    linkCut:
      'The end of this link is missing, and you cannot play without it. Open the whole link that you were given.',
  },
  {
    title: '{name}, ваш матч',
    opensAt: 'Начало: {time}',
    opensIn: '(через {time})',
    waitingFor: 'Ждём соперника: {name}',
    stay: 'Не закрывайте страницу: матч начнётся, когда соберётесь оба. Часы пока не идут. Кто не придёт до {time}, тот проиграл.',
    stayFreely:
      'Не закрывайте страницу: матч начнётся, когда соберётесь оба. Если не успеете до {time}, он отменится, и поражение никому не засчитают.',
    heldUp:
      'Матч задержан из-за техработ. Не закрывайте страницу: он начнётся, когда они закончатся и вы оба будете на месте. Поражение за неявку никому не засчитают.',
    declined: 'Этот матч не состоится. Поражение никому не засчитают.',
    noStorage: 'Страница открыта внутри другого сайта, и браузер не даёт ей сохранить вашу копию матча.',
    ownTab: 'Играть в новой вкладке',
    starting: 'Открываем доску',
    won: 'Победа за вами: {name} получает поражение за неявку.',
    lost: 'Вы не пришли вовремя, поэтому побеждает {name}.',
    noShow: 'Матч не состоялся: к сроку вы так и не собрались.',
    cancelled: 'Этот матч отменён.',
    linkCut: 'Ссылка обрезана, а без её конца сесть за доску нельзя. Откройте её целиком.',
  },
);
