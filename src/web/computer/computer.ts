import type { Analysis } from '../../engine/analysis/analysis.js';
import type { MatchPosition } from '../../engine/analysis/match-position.js';
import type { RolloutOptions } from '../../engine/analysis/rollout.js';
import type { Level } from '../../engine/bot/level.js';
import type { Review } from '../../engine/review/report.js';
import type { ReviewProgress } from '../../engine/review/review.js';
import type { Transcript } from '../../engine/review/transcript.js';
import type { Table } from '../../game/match/index.js';
import type { MatchCommand } from '../../game/protocol/index.js';
import type { Step } from '../../game/rules/index.js';
import type { Strategy } from '../../sdk/strategy.js';
import ComputerWorker from './computer.worker.ts?worker';
import type { AnswerTo, Question } from './question.js';

/** Resolves with the first answer that `isLast` accepts. */
type Ask = <Asked extends Question>(
  question: Asked,
  isLast?: (answer: AnswerTo<Asked>) => boolean,
) => Promise<AnswerTo<Asked>>;

/** The engine, in a worker of its own that lives until the signal is aborted. */
function startWorker(signal: AbortSignal): Ask {
  const worker = new ComputerWorker();
  signal.addEventListener('abort', () => worker.terminate());
  const failure = new Promise<Error>((resolve) => {
    worker.onerror = ({ message }) => resolve(new Error(message ?? 'Its code could not be loaded.'));
  });

  return (question, isLast = () => true) =>
    new Promise((resolve, reject) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }) => {
        if (signal.aborted || !isLast(data)) return;
        port1.close();
        resolve(data);
      };
      failure.then(reject);
      worker.postMessage(question, [port2]);
    });
}

export function startComputer(level: Level, signal: AbortSignal): Strategy {
  const ask = startWorker(signal);
  return {
    choosePlay: (situation, roll) => ask({ about: 'play', level, situation, roll }),
    shouldDouble: (situation) => ask({ about: 'double', level, situation }),
    shouldTake: (situation) => ask({ about: 'take', level, situation }),
    shouldAcceptResignation: (situation, value, onRoll) =>
      ask({ about: 'resignation', level, situation, value, onRoll }),
  };
}

export interface Coach {
  /** Of a command by whoever has to act at this table. */
  isBlunder(table: Table, command: MatchCommand): Promise<boolean>;
}

export function startCoach(signal: AbortSignal): Coach {
  const ask = startWorker(signal);
  return { isBlunder: (table, command) => ask({ about: 'blunder', table, command }) };
}

export interface Analyst {
  analyse(position: MatchPosition, tried?: readonly (readonly Step[])[]): Promise<Analysis>;
}

export function startAnalyst(signal: AbortSignal): Analyst {
  const ask = startWorker(signal);
  return { analyse: (position, tried = []) => ask({ about: 'analysis', position, tried }) };
}

/** A worker for each of the device's cores. */
export function startRolloutThreads(signal: AbortSignal): RolloutOptions['threads'] {
  return Array.from({ length: navigator.hardwareConcurrency || 1 }, () => {
    const ask = startWorker(signal);
    return (batch) => ask({ about: 'trials', batch });
  });
}

export async function runReview(
  match: Transcript,
  signal: AbortSignal,
  show?: (progress: ReviewProgress) => void,
): Promise<Review> {
  const { review } = await startWorker(signal)({ about: 'review', match }, (progress) => {
    show?.(progress);
    return progress.done === progress.total;
  });
  return review;
}

/** Long enough to follow the move before, and to see the dice before the checkers move. */
const PAUSE_MS = 750;

/** Keeps the computer to a pace that a person can follow. Without animation there is nothing to wait for. */
export function pause(): Promise<void> {
  const isStill = matchMedia('(prefers-reduced-motion: reduce)').matches;
  return new Promise((resolve) => setTimeout(resolve, isStill ? 0 : PAUSE_MS));
}
