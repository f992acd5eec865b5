import { defineText } from '../i18n.js';

export const helpText = defineText(
  {
    title: 'How to play',
    lead: 'Both games are a race for two. Bring all your checkers round the board and take them off before your opponent does.',
    'setup-title': 'The board',
    setup:
      'You play White, with 15 checkers. The 24 triangles are called points. Points 1 to 6, at the bottom right, are your home.\n\nTo begin, each player throws one die. The higher starts, and plays those two numbers.',
    'setup-shown':
      'You have two checkers on point 24, five on 13, three on 8 and five on 6. Black’s stand opposite.',
    'route-title': 'Which way to go',
    route:
      'Your checkers travel from point 24 toward point 1, and never back. Black’s travel the other way, toward you, to their home at the top right.',
    'route-shown': 'Along the top to the left, then along the bottom to your home.',
    'move-title': 'A move',
    move: 'Roll two dice. Each die moves one checker forward by that many points. You may move two checkers, or one checker twice if it can stop on the way. A double is played four times: 3:3 is four moves of three.\n\nYou must play as much of the roll as you can. If only one of the dice can be played and you have the choice, play the higher. If nothing can, you miss the turn.',
    'move-shown': 'With 5:3, one checker goes from 13 to 8 and another from 24 to 21.',
    'closed-title': 'Closed points',
    closed:
      'You cannot land on a point that has two or more of the opponent’s checkers, but you may jump over it. Your own points take any number of your checkers.',
    'closed-shown': 'The five cannot be played from 24, because Black holds point 19.',
    'hit-title': 'Hitting',
    hit: 'A checker that stands alone can be hit. Land on it, and it goes to the bar, the strip down the middle of the board. From there it must start its whole journey again. So try to keep your own checkers in pairs.',
    'hit-shown': 'The six, from 13 to 7, hits Black’s lone checker. The one, from 8 to 7, makes yours safe.',
    'bar-title': 'Coming back from the bar',
    bar: 'While you have a checker on the bar, no other may move. It comes back in the opponent’s home: a one puts it on point 24, a two on 23, and so on. If both points are closed, you miss the turn.',
    'bar-shown':
      'The six cannot enter, because 19 is closed. Enter on 22 with the three, and then play the six.',
    'nardySetup-title': 'The board',
    nardySetup:
      'You play White. The 24 triangles are called points. All your 15 checkers start on point 24, which is called the head. Points 1 to 6, at the bottom right, are your home.\n\nTo begin, each player throws one die. The higher starts, and rolls both dice afresh.',
    'nardySetup-shown': 'Your head is at the top right, and Black’s is at the bottom left.',
    'nardyRoute-title': 'Which way to go',
    nardyRoute:
      'Your checkers travel from point 24 toward point 1, and never back. Black goes round the same way, from the opposite corner to a home at the top left.',
    'nardyRoute-shown': 'Along the top to the left, then along the bottom to your home.',
    'nardyMove-title': 'A move',
    nardyMove:
      'Roll two dice. Each die moves one checker forward by that many points. You may move two checkers, or one checker twice if it can stop on the way. A double is played four times: 3:3 is four moves of three.\n\nYou must play as much of the roll as you can. If only one of the dice can be played and you have the choice, play the higher. If nothing can, you miss the turn.',
    'nardyMove-shown': 'With 5:3, one checker goes from 24 to 19 and another from 18 to 15.',
    'head-title': 'One checker from the head',
    head: 'Only one checker may leave the head in a turn. There is one exception: if your very first roll is 3:3, 4:4 or 6:6, two may leave.',
    'head-shown':
      'With 5:3 the same checker plays both dice, from 24 to 19 to 16. A second may not follow it.',
    'nardyClosed-title': 'Nothing is hit',
    nardyClosed:
      'Even one of the opponent’s checkers closes a point. You may jump over it, but not land on it. So take points to get in the opponent’s way. Your own points take any number of your checkers.',
    'nardyClosed-shown': 'The six cannot be played from 10, because Black stands on 4.',
    'block-title': 'Six in a row',
    block:
      'Nobody can jump six points in a row. You may build such a block only when at least one of the opponent’s checkers is already past it. Until then it may not stand even for a moment in the middle of your turn.',
    'block-shown':
      'A checker on 19 would make six points in a row, and all of Black’s are still behind them.',
    'off-title': 'Bearing off',
    off: 'Once all your checkers are home, start taking them off the board. A die takes a checker off the point with its number, or you may move by it inside your home. A die that is higher than any point you hold takes off the checker farthest back.',
    'off-shown': 'The three takes a checker off point 3. Point 6 is empty, so the six takes one off point 5.',
    'gammon-title': 'Winning, and a gammon',
    gammon:
      'The first to bear off all 15 wins the game and scores 1. If the loser has borne off nothing, it is a gammon and scores 2. If the loser then also has a checker on the bar or in the winner’s home, it is a backgammon and scores 3.\n\nA match goes on until somebody reaches the agreed score.',
    'gammon-shown': 'A gammon: you have finished, and Black has not borne off a single checker.',
    'mars-title': 'Winning, and a mars',
    mars: 'The first to bear off all 15 wins the game and scores 1. If the loser has borne off nothing, it is a mars and scores 2. There are no draws.\n\nA match goes on until somebody reaches the agreed score.',
    'mars-shown': 'A mars: you have finished, and Black has not borne off a single checker.',
    'cube-title': 'The doubling cube',
    cube: 'Backgammon is usually played with the cube, and long nardy without. You can change that in the options.\n\nIf you think you are ahead, offer to double the stake before you roll. Your opponent either gives up the game at the old stake, or plays on for twice as much. Whoever has accepted a double is the only one who may offer the next.\n\nWhen a player first comes within one point of winning the match, the next game has no cube. That is the Crawford rule.',
    'cube-shown': 'You are ahead, and double. Black can give up 1 point now, or play on for 2.',
    onScreenTitle: 'Playing on the screen',
    onScreen:
      'Tap the dice to roll. A gold ring marks each checker that can move: tap it, or drag it where you want it. You can undo until you confirm the move.',
    stuck:
      'If a checker will not move, tap it, and the line by the buttons tells you why. Often it is because the other die could not be played afterwards.',
    tryIt: 'Try it against the computer',
    fair: 'Are the dice fair?',
  },
  {
    title: 'Как играть в нарды',
    lead: 'И короткие, и длинные нарды — это гонка. Проведите все свои шашки по кругу и снимите их с доски раньше соперника.',
    'setup-title': 'Доска и расстановка',
    setup:
      'Вы играете белыми, у вас 15 шашек. Треугольники на доске — это пункты, их 24. Пункты с 1-го по 6-й, справа внизу, — ваш дом.\n\nИграют двумя зарами с числами от 1 до 6. Сначала каждый бросает по одному. У кого больше, тот и ходит первым, причём этими же двумя зарами.',
    'setup-shown':
      'Две ваши шашки стоят на 24-м пункте, пять на 13-м, три на 8-м и пять на 6-м. Чёрные стоят напротив.',
    'route-title': 'Куда идут шашки',
    route:
      'Ваши шашки идут от 24-го пункта к 1-му, назад ходить нельзя. Чёрные идут навстречу, в свой дом справа вверху.',
    'route-shown': 'По верху налево, потом по низу направо, в дом.',
    'move-title': 'Как ходить',
    move: 'Бросьте два зара. Каждый двигает одну шашку вперёд на столько пунктов, сколько выпало. Можно пойти двумя шашками, а можно одной дважды, если ей есть где встать по пути. Два одинаковых числа — это куш, его играют четыре раза: 3:3 — это четыре хода по три.\n\nЕсли ход есть, отказаться от него нельзя. Когда можно сыграть любой из заров, но только один, играют старший. Если ходить нечем, ход пропадает.',
    'move-shown': 'Выпало 5:3. Одна шашка идёт с 13 на 8, другая — с 24 на 21.',
    'closed-title': 'Закрытые пункты',
    closed:
      'Если на пункте две чужие шашки или больше, вставать туда нельзя, а перепрыгивать можно. На свой пункт ставьте сколько угодно шашек.',
    'closed-shown': 'Пятёркой с 24 не пойти: 19-й пункт заняли чёрные.',
    'hit-title': 'Как бить',
    hit: 'Одиночную шашку можно побить. Встаньте на её пункт, и она отправится на бар — перегородку посреди доски. Оттуда ей придётся пройти весь путь заново. Поэтому свои шашки старайтесь держать парами.',
    'hit-shown': 'Шестёркой с 13 на 7 бьём чёрную шашку, а единицей с 8 на 7 прикрываем свою.',
    'bar-title': 'Как зайти с бара',
    bar: 'Пока ваша шашка на баре, остальные не ходят. Она заходит в дом соперника: единицей на 24-й пункт, двойкой на 23-й и так далее. Если оба пункта закрыты, ход пропадает.',
    'bar-shown': 'Шестёркой не зайти: 19-й пункт закрыт. Заходим тройкой на 22, а потом играем шестёрку.',
    'nardySetup-title': 'Доска и расстановка',
    nardySetup:
      'Вы играете белыми. Треугольники на доске — это пункты, их 24. Все ваши 15 шашек стоят на 24-м, он называется головой. Пункты с 1-го по 6-й, справа внизу, — ваш дом.\n\nИграют двумя зарами с числами от 1 до 6. Сначала каждый бросает по одному. У кого больше, тот ходит первым и бросает уже оба.',
    'nardySetup-shown': 'Ваша голова справа вверху, голова чёрных — слева внизу.',
    'nardyRoute-title': 'Куда идут шашки',
    nardyRoute:
      'Ваши шашки идут от 24-го пункта к 1-му, назад ходить нельзя. Чёрные идут по кругу в ту же сторону, только из противоположного угла. Их дом слева вверху.',
    'nardyRoute-shown': 'По верху налево, потом по низу направо, в дом.',
    'nardyMove-title': 'Как ходить',
    nardyMove:
      'Бросьте два зара. Каждый двигает одну шашку вперёд на столько пунктов, сколько выпало. Можно пойти двумя шашками, а можно одной дважды, если ей есть где встать по пути. Два одинаковых числа — это куш, его играют четыре раза: 3:3 — это четыре хода по три.\n\nЕсли ход есть, отказаться от него нельзя. Когда можно сыграть любой из заров, но только один, играют старший. Если ходить нечем, ход пропадает.',
    'nardyMove-shown': 'Выпало 5:3. Одна шашка идёт с 24 на 19, другая — с 18 на 15.',
    'head-title': 'С головы — по одной',
    head: 'За ход с головы можно взять только одну шашку. Исключение одно: если самым первым броском у вас выпало 3:3, 4:4 или 6:6, можно взять две.',
    'head-shown':
      'Выпало 5:3. Оба зара играет одна шашка: с 24 на 19 и дальше на 16. Вторую с головы брать нельзя.',
    'nardyClosed-title': 'Шашки не бьют',
    nardyClosed:
      'Пункт занят, даже если на нём всего одна чужая шашка. Перепрыгнуть её можно, встать туда нельзя. Поэтому занимайте пункты, чтобы сопернику было некуда ходить. На свой пункт ставьте сколько угодно шашек.',
    'nardyClosed-shown': 'Шестёркой с 10 не пойти: на 4-м пункте чёрная шашка.',
    'block-title': 'Шесть подряд',
    block:
      'Заслон из шести пунктов подряд перепрыгнуть невозможно. Строить его можно, только если хотя бы одна шашка соперника уже прошла вперёд. Запирать все пятнадцать нельзя даже на миг, посреди хода.',
    'block-shown': 'На 19 вставать нельзя: выйдет шесть подряд, а ни одна чёрная шашка ещё не прошла.',
    'off-title': 'Как выбрасывать',
    off: 'Когда все ваши шашки в доме, начинайте их выбрасывать, то есть снимать с доски. Что выпало, с того пункта и снимаете, а можно вместо этого пойти внутри дома. Если выпало больше, чем нужно самой дальней шашке, снимают её.',
    'off-shown': 'Тройкой снимаем шашку с 3-го пункта. На 6-м пусто, поэтому шестёркой снимаем с 5-го.',
    'gammon-title': 'Ойн, марс и кокс',
    gammon:
      'Кто первым выбросил все 15 шашек, тот выиграл партию. Обычная победа, ойн, даёт 1 очко. Если соперник не успел выбросить ни одной шашки, это марс, 2 очка. А если при этом его шашка осталась на баре или в вашем доме, это кокс, 3 очка.\n\nМатч идёт, пока кто-то не наберёт условленное число очков.',
    'gammon-shown': 'Марс: вы закончили, а чёрные не выбросили ни одной шашки.',
    'mars-title': 'Ойн и марс',
    mars: 'Кто первым выбросил все 15 шашек, тот выиграл партию. Обычная победа, ойн, даёт 1 очко. Если соперник не успел выбросить ни одной шашки, это марс, 2 очка. Ничьих не бывает.\n\nМатч идёт, пока кто-то не наберёт условленное число очков.',
    'mars-shown': 'Марс: вы закончили, а чёрные не выбросили ни одной шашки.',
    'cube-title': 'Куб удвоения',
    cube: 'В короткие нарды обычно играют с кубом, в длинные — без. Это можно поменять в условиях матча.\n\nЕсли считаете, что выигрываете, перед своим броском предложите удвоить ставку (даве). Соперник либо сдаёт партию по старой ставке, либо играет дальше по двойной. В следующий раз удвоить может только тот, кто принял.\n\nКогда кому-то впервые остаётся одно очко до победы в матче, следующую партию играют без куба. Это правило Кроуфорда.',
    'cube-shown': 'Вы впереди и удваиваете. Чёрные могут сразу отдать 1 очко или играть на 2.',
    onScreenTitle: 'Как ходить на экране',
    onScreen:
      'Нажмите на зары, чтобы бросить. Шашки, которыми можно пойти, обведены золотым: нажмите на такую или перетащите её. Пока ход не подтверждён, его можно отменить.',
    stuck:
      'Если шашка не идёт, нажмите на неё, и строка у кнопок объяснит почему. Часто дело в том, что после такого хода не сыграть второй зар.',
    tryIt: 'Попробовать с компьютером',
    fair: 'А зары честные?',
  },
);
