import type { Level, Situation } from '../../bot/index.js';
import type { Step, Throw, WinValue } from '../../rules/index.js';

/** All that ever crosses into the computer's worker. */
export type Question = { readonly situation: Situation; readonly level: Level } & (
  | { readonly about: 'play'; readonly roll: Throw }
  | { readonly about: 'double' }
  | { readonly about: 'take' }
  | { readonly about: 'resignation'; readonly value: WinValue; readonly onRoll: 'own' | 'opp' }
);

export type AnswerTo<Asked extends Question> = Asked['about'] extends 'play' ? readonly Step[] : boolean;
