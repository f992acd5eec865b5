import type { PushMessage } from '../../api/push.js';
import { defineText, LANGUAGES, translate } from '../../platform/translate.js';
import type { PushCall } from '../db/generated/client.js';

const MINUTE_MS = 60_000;

/** Why a player is called, and for how long that is worth delivering to a device that is switched off. */
export const WORTH_MS = {
  friendCame: 24 * 60 * MINUTE_MS,
  gameWaits: 24 * 60 * MINUTE_MS,
  opponentFound: 2 * MINUTE_MS,
  challenged: 60 * MINUTE_MS,
  challengeAccepted: 5 * MINUTE_MS,
  checkInOpen: 60 * MINUTE_MS,
  matchCalled: 24 * 60 * MINUTE_MS,
  leagueBegun: 24 * 60 * MINUTE_MS,
  seasonOpen: 24 * 60 * MINUTE_MS,
  timesProposed: 24 * 60 * MINUTE_MS,
  timeAccepted: 24 * 60 * MINUTE_MS,
  timeWithdrawn: 24 * 60 * MINUTE_MS,
  playOffered: 5 * MINUTE_MS,
  matchInADay: 120 * MINUTE_MS,
  matchSoon: 15 * MINUTE_MS,
  deadlineNear: 24 * 60 * MINUTE_MS,
} as const;
export type Reason = keyof typeof WORTH_MS;

const TITLES = defineText(
  {
    friendCame: '{name} has come to play',
    gameWaits: 'The game is waiting for you',
    opponentFound: 'Opponent found',
    challenged: '{name} challenges you',
    challengeAccepted: '{name} has accepted your challenge',
    checkInOpen: 'Check in for the tournament',
    matchCalled: 'Your tournament match is ready',
    leagueBegun: 'The league has begun',
    seasonOpen: 'A new season is open',
    timesProposed: '{name} proposes a time',
    timeAccepted: '{name} has accepted a time',
    timeWithdrawn: '{name} has called off the time',
    playOffered: '{name} can play now',
    matchInADay: 'You have a league match tomorrow',
    matchSoon: 'Your league match begins soon',
    deadlineNear: 'You have league matches left to play',
  } satisfies Record<Reason, string>,
  {
    friendCame: '{name} зовёт вас играть',
    gameWaits: 'Вас ждут за доской',
    opponentFound: 'Соперник найден',
    challenged: '{name} вызывает вас на матч',
    challengeAccepted: '{name} принимает ваш вызов',
    checkInOpen: 'Пора отметиться на турнире',
    matchCalled: 'Ваш матч в турнире начинается',
    leagueBegun: 'Лига началась',
    seasonOpen: 'Открыт новый сезон',
    timesProposed: '{name} предлагает время',
    timeAccepted: '{name} принимает ваше время',
    timeWithdrawn: '{name} отменяет встречу',
    playOffered: '{name} может сыграть сейчас',
    matchInADay: 'Завтра у вас матч в лиге',
    matchSoon: 'Скоро ваш матч в лиге',
    deadlineNear: 'У вас остались несыгранные матчи',
  },
);

const BODIES = defineText(
  {
    friendCame: 'Tap to go to the board.',
    gameWaits: 'Tap to go on with your match against {name}.',
    opponentFound: '{name} is waiting for you. Tap to sit down.',
    challenged: 'Tap to see the terms and answer.',
    challengeAccepted: 'Tap to sit down.',
    checkInOpen: '{name}: only those who check in will play. Tap to do it.',
    matchCalled: 'You play {name}. Tap to sit down.',
    leagueBegun: '{name}: tap to see whom you play, and by when.',
    seasonOpen: '{name}: tap to take your place.',
    timesProposed: 'Tap to accept it, or to propose another.',
    timeAccepted: 'Tap to see it, and to add it to your calendar.',
    timeWithdrawn: 'Tap to propose another.',
    playOffered: 'Tap to play your league match.',
    matchInADay: 'You play {name}. Tap to see the time.',
    matchSoon: 'You play {name}. Tap to open the league.',
    deadlineNear: '{name}: the deadline is near. Tap to arrange them.',
  } satisfies Record<Reason, string>,
  {
    friendCame: 'Нажмите, чтобы сесть за доску.',
    gameWaits: 'Нажмите, чтобы продолжить матч. Соперник: {name}.',
    opponentFound: '{name} ждёт вас. Нажмите, чтобы сесть за доску.',
    challenged: 'Нажмите, чтобы посмотреть условия и ответить.',
    challengeAccepted: 'Нажмите, чтобы сесть за доску.',
    checkInOpen: '{name}: играют только те, кто отметился. Нажмите, чтобы отметиться.',
    matchCalled: 'Ваш соперник: {name}. Нажмите, чтобы сесть за доску.',
    leagueBegun: '{name}: нажмите, чтобы узнать соперников и сроки.',
    seasonOpen: '{name}: нажмите, чтобы занять своё место.',
    timesProposed: 'Нажмите, чтобы принять его или предложить другое.',
    timeAccepted: 'Нажмите, чтобы посмотреть его и добавить в календарь.',
    timeWithdrawn: 'Нажмите, чтобы предложить другое время.',
    playOffered: 'Нажмите, чтобы сыграть матч лиги.',
    matchInADay: 'Ваш соперник: {name}. Нажмите, чтобы посмотреть время.',
    matchSoon: 'Ваш соперник: {name}. Нажмите, чтобы открыть лигу.',
    deadlineNear: '{name}: срок подходит. Нажмите, чтобы договориться о времени.',
  },
);

export function messageOf({ reason, name, path }: PushCall, asked: string): PushMessage {
  const phrase = { code: reason, values: { name } };
  const language = LANGUAGES.find((known) => known === asked);
  return { title: translate(TITLES, phrase, language), body: translate(BODIES, phrase, language), path };
}
