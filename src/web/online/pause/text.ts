import { defineText } from '../../i18n.js';

export const pauseText = defineText(
  {
    ask: 'Ask for a pause',
    asked: 'You asked for a pause. The clock still runs.',
    asks: '{name} asks for a pause',
    agree: 'Pause',
    decline: 'Play on',
    takeBack: 'Take it back',
    paused: 'The match is paused',
    means:
      'The match goes on when you are both ready. If it is still paused on {until, date, long}, it ends with no winner.',
    resume: 'Go on playing',
    awaited: 'Waiting for {name} to go on',
    isReady: '{name} is ready to go on',
    isAway: '{name} is not at the board',
  },
  {
    ask: 'Попросить паузу',
    asked: 'Вы попросили паузу. Часы пока идут.',
    asks: '{name} просит паузу',
    agree: 'Пауза',
    decline: 'Играем дальше',
    takeBack: 'Отменить',
    paused: 'Пауза',
    means:
      'Игра продолжится, когда оба будут готовы. Если не вернётесь до {until, date, long}, матч закончится без победителя.',
    resume: 'Продолжить игру',
    awaited: 'Ждём, когда {name} вернётся к игре',
    isReady: '{name} предлагает продолжить',
    isAway: '{name} сейчас не за доской',
  },
);
