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
    declined: 'This match will not be played. Nobody loses anything.',
    noStorage: 'Your browser does not let this page keep your copy of the match inside another site.',
    ownTab: 'Play in a new tab',
    starting: 'Opening the table',
    won: 'You win: {name} did not come in time.',
    lost: 'You did not come in time, so {name} wins.',
    noShow: 'The match was not played: you were never both here in time.',
    cancelled: 'The organiser called this match off.',
    linkCut: 'This link has lost its end, which holds your seat. Open the whole link that you were given.',
  },
  {
    title: '{name}, ваш матч',
    opensAt: 'Начало: {time}',
    opensIn: '(через {time})',
    waitingFor: 'Ждём соперника: {name}',
    stay: 'Не закрывайте страницу: матч начнётся, когда придут оба, а до этого часы не идут. Кто не придёт до {time}, тот проиграл.',
    stayFreely:
      'Не закрывайте страницу: матч начнётся, когда придут оба. Если до {time} не соберётесь, он отменится без потерь для обоих.',
    declined: 'Этот матч не состоится. Никто ничего не теряет.',
    noStorage: 'Браузер не даёт этой странице хранить вашу копию матча внутри другого сайта.',
    ownTab: 'Играть в новой вкладке',
    starting: 'Открываем доску',
    won: 'Победа за вами: соперника ({name}) не было к сроку.',
    lost: 'Вы не пришли к сроку, и победу получает {name}.',
    noShow: 'Матч не состоялся: к сроку вы так и не собрались.',
    cancelled: 'Организатор отменил этот матч.',
    linkCut: 'У ссылки потерян конец, в котором записано ваше место. Откройте её целиком.',
  },
);
