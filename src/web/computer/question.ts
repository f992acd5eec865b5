import type { Analysis } from '../../engine/analysis/analysis.js';
import type { MatchPosition } from '../../engine/analysis/match-position.js';
import type { Batch, Sample } from '../../engine/analysis/trial.js';
import type { Level, Situation } from '../../engine/bot/index.js';
import type { ReviewProgress } from '../../engine/review/review.js';
import type { Transcript } from '../../engine/review/transcript.js';
import type { Table } from '../../game/match/index.js';
import type { MatchCommand } from '../../game/protocol/index.js';
import type { Step, Throw, WinValue } from '../../game/rules/index.js';

interface Asking {
  readonly situation: Situation;
  readonly level: Level;
}

/** All that ever crosses into the computer's worker. None of it holds dice that are still to come. */
export type Question =
  | (Asking & { readonly about: 'play'; readonly roll: Throw })
  | (Asking & { readonly about: 'double' })
  | (Asking & { readonly about: 'take' })
  | (Asking & { readonly about: 'resignation'; readonly value: WinValue; readonly onRoll: 'own' | 'opp' })
  | { readonly about: 'blunder'; readonly table: Table; readonly command: MatchCommand }
  | {
      readonly about: 'analysis';
      readonly position: MatchPosition;
      readonly tried: readonly (readonly Step[])[];
    }
  | { readonly about: 'trials'; readonly batch: Batch }
  | { readonly about: 'review'; readonly match: Transcript };

interface Answers {
  readonly play: readonly Step[];
  readonly double: boolean;
  readonly take: boolean;
  readonly resignation: boolean;
  readonly blunder: boolean;
  readonly analysis: Analysis;
  readonly trials: Sample[][];
  /** Given again and again, until all is done. */
  readonly review: ReviewProgress;
}

export type AnswerTo<Asked extends Question> = Answers[Asked['about']];
