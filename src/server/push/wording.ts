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
  } satisfies Record<Reason, string>,
  {
    friendCame: '{name} зовёт вас играть',
    gameWaits: 'Вас ждут за доской',
    opponentFound: 'Соперник найден',
    challenged: '{name} вызывает вас на матч',
    challengeAccepted: '{name} принимает ваш вызов',
    checkInOpen: 'Пора отметиться на турнире',
    matchCalled: 'Ваш матч в турнире начинается',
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
  } satisfies Record<Reason, string>,
  {
    friendCame: 'Нажмите, чтобы сесть за доску.',
    gameWaits: 'Нажмите, чтобы продолжить матч. Соперник: {name}.',
    opponentFound: '{name} ждёт вас. Нажмите, чтобы сесть за доску.',
    challenged: 'Нажмите, чтобы посмотреть условия и ответить.',
    challengeAccepted: 'Нажмите, чтобы сесть за доску.',
    checkInOpen: '{name}: играют только те, кто отметился. Нажмите, чтобы отметиться.',
    matchCalled: 'Ваш соперник: {name}. Нажмите, чтобы сесть за доску.',
  },
);

export function messageOf({ reason, name, path }: PushCall, asked: string): PushMessage {
  const phrase = { code: reason, values: { name } };
  const language = LANGUAGES.find((known) => known === asked);
  return { title: translate(TITLES, phrase, language), body: translate(BODIES, phrase, language), path };
}
