import { defineText } from '../../i18n.js';

export const invitationText = defineText(
  {
    invitation: 'A seat is free',
    ownInvitation: 'This is your own invitation. Sit down here too, and you play both sides from two tabs.',
    loadable:
      '{name} has chosen classic dice. Each player’s device makes its own throws, so a player with a modified app could choose them.',
    trustHost: 'I trust my opponent',
    sitDown: 'Sit down and play',
    backToSeat: 'Back to my seat',
    waiting: 'Waiting for an opponent',
    sharePrivate:
      'Send the link to a friend. It works until {until, date, long}, and you may close this page: the match starts when you are both here.',
    shareListed:
      'Your match is under “Open matches”, where anyone can join it. You can also invite a friend.',
    share: 'Send the invitation',
    message:
      'Play {variant, select, backgammon {backgammon} other {long nardy}} with me, to {length, plural, one {# point} other {# points}}.',
    copyLink: 'Copy link',
    qrCode: 'QR code',
    scanToJoin: 'Your friend points a phone’s camera at this, and sits down.',
    inviteLink: 'Invitation link',
    cancelMatch: 'Cancel the match',
    cancelMeans: 'The invitation stops working. Nobody loses.',
    callOff: 'Yes, cancel it',
    incomplete: 'This link is not a whole invitation',
    askForLink:
      'You can watch with this link, but not play: the part after “#” is missing. Ask {name} to press “Copy link” and send you that, instead of the page’s address.',
    stayToWatch: 'If you only came to watch, stay here. The board appears when the match starts.',
    diceElsewhere: 'This game is on your other device',
    bringAcross:
      'Only that device can open your dice. To bring the game here, press "{button}" there, and open the link here.',
    otherHistory:
      'The server shows this game differently from how your other device saw it. It is not safe to go on here, so finish the game there.',
    nextGameHere: 'Close the match there when this game ends, and the next game begins here.',
    preparing: 'Getting the dice ready…',
    waitingFor: 'Waiting for {name}',
    isAway: '{name} is not at the board',
    isThere: '{name} is at the board',
    hostAway: '{name} is not here right now. You can accept and leave: the match waits for you both.',
    accept: 'Accept the invitation',
    hasAccepted: '{name} has accepted your invitation',
    startsWhenBoth:
      'The match starts when you are both here, any time until {until, date, long}. No clock runs, and you may close this page.',
    atTheBoard: 'I am at the board. Come and play!',
    sendMessage: 'Send “I am at the board”',
    copyMessage: 'Copy “I am at the board”',
    notWithoutYou: 'The match will not start without you.',
    iAmHere: 'I am here',
    cancelledIn: 'The match starts as soon as they are back, or is cancelled in {time}.',
    forfeitsIn: '{name} has {time} to come back, or loses the match.',
    otherDevice: 'Continue on another device',
    otherDeviceLink:
      'Scan the code or open the link on the other device. Anyone who has it can play as you, so show it to nobody.',
    otherDeviceReceipt:
      'Each device keeps a receipt: its own copy of the match. To prove the whole match afterwards, save the receipt on one device and add it to the result on the other.',
    otherDeviceLive:
      'With live dice, only the device that began a game can roll in it. On another you can watch or resign.',
    seatLink: 'Link to your seat',
    seatCode: 'QR code of your seat',
  },
  {
    invitation: 'Вас зовут сыграть',
    ownInvitation:
      'Это ваше же приглашение. Если сядете и здесь, будете играть за обе стороны из двух вкладок.',
    loadable:
      '{name} предлагает классические броски. Их заготавливает устройство самого игрока, так что, переделав приложение, можно выбрать их себе.',
    trustHost: 'Я доверяю сопернику',
    sitDown: 'Сесть за доску',
    backToSeat: 'Вернуться на своё место',
    waiting: 'Ждём соперника',
    sharePrivate:
      'Отправьте ссылку другу, она действует до {until, date, long} Страницу можно закрыть: матч начнётся, когда вы оба будете за доской.',
    shareListed: 'Ваш матч виден всем в списке «Открытые матчи». Можно позвать и друга.',
    share: 'Отправить приглашение',
    message:
      'Сыграем в {variant, select, backgammon {короткие} other {длинные}} нарды до {length, plural, one {# очка} other {# очков}}?',
    copyLink: 'Копировать',
    qrCode: 'QR-код',
    scanToJoin: 'Друг наводит на код камеру телефона и садится за доску.',
    inviteLink: 'Ссылка-приглашение',
    cancelMatch: 'Отменить матч',
    cancelMeans: 'Приглашение перестанет действовать. Поражение никому не засчитают.',
    callOff: 'Да, отменить',
    incomplete: 'Ссылка пришла не целиком',
    askForLink:
      'По ней можно смотреть, но не играть: не хватает части после «#». Пусть {name} нажмёт «Копировать» и пришлёт эту ссылку, а не адрес страницы.',
    stayToWatch: 'Если вы пришли посмотреть, оставайтесь здесь: доска появится, когда матч начнётся.',
    diceElsewhere: 'Эта партия идёт на другом вашем устройстве',
    bringAcross:
      'Ваши броски остались там. Чтобы перенести партию, нажмите на том устройстве «{button}» и откройте ссылку здесь.',
    otherHistory:
      'Сервер показывает партию не так, как её видело другое ваше устройство. Играть здесь небезопасно, доиграйте там.',
    nextGameHere: 'Закройте матч там, когда партия закончится, и следующая начнётся здесь.',
    preparing: 'Готовим броски…',
    waitingFor: 'Ждём соперника: {name}',
    isAway: '{name} сейчас не за доской',
    isThere: '{name} ждёт за доской',
    hostAway: '{name} сейчас не за доской. Можно принять приглашение и уйти: матч дождётся вас обоих.',
    accept: 'Принять приглашение',
    hasAccepted: '{name} принимает ваше приглашение',
    startsWhenBoth:
      'Матч начнётся, когда соберётесь оба, в любой день до {until, date, long} Часы не идут, страницу можно закрыть.',
    atTheBoard: 'Я за доской, заходи!',
    sendMessage: 'Отправить «Я за доской»',
    copyMessage: 'Скопировать «Я за доской»',
    notWithoutYou: 'Без вас матч не начнётся.',
    iAmHere: 'Я здесь',
    cancelledIn: 'Матч начнётся, как только соперник вернётся. Иначе он отменится через {time}.',
    forfeitsIn: '{name} проиграет матч, если не вернётся за {time}.',
    otherDevice: 'Продолжить на другом устройстве',
    otherDeviceLink:
      'Отсканируйте код или откройте ссылку на другом устройстве. Никому её не показывайте: по ней любой сможет играть за вас.',
    otherDeviceReceipt:
      'У каждого устройства своя квитанция — копия матча, каким оно его видело. Чтобы проверить матч целиком, после игры сохраните квитанцию на одном устройстве и добавьте её к итогам на другом.',
    otherDeviceLive:
      'При живых бросках бросать зары можно только с того устройства, где партия началась. С другого можно смотреть или сдаться.',
    seatLink: 'Ссылка на ваше место',
    seatCode: 'QR-код вашего места',
  },
);
