import {
  choosePlay,
  type Level,
  shouldAcceptResignation,
  shouldDouble,
  shouldTake,
} from '../engine/bot/index.js';
import type { Strategy } from './strategy.js';

/** The built-in computer player. A seat that it plays should be taken with `bot: true`. */
export function computerStrategy(level: Level): Strategy {
  return {
    choosePlay: (situation, roll) => choosePlay(situation, roll, level),
    shouldDouble: (situation) => shouldDouble(situation, level),
    shouldTake: (situation) => shouldTake(situation, level),
    shouldAcceptResignation,
  };
}
