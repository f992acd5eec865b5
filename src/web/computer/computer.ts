import type { Level } from '../../bot/level.js';
import type { Strategy } from '../../client/strategy.js';
import ComputerWorker from './computer.worker.ts?worker';
import type { AnswerTo, Question } from './question.js';

/** The computer player, in a worker of its own that lives until the signal is aborted. */
export function startComputer(level: Level, signal: AbortSignal): Strategy {
  const worker = new ComputerWorker();
  signal.addEventListener('abort', () => worker.terminate());
  const failure = new Promise<Error>((resolve) => {
    worker.onerror = ({ message }) => resolve(new Error(message ?? 'Its code could not be loaded.'));
  });

  const ask = <Asked extends Question>(question: Asked): Promise<AnswerTo<Asked>> =>
    new Promise((resolve, reject) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }) => {
        port1.close();
        resolve(data);
      };
      failure.then(reject);
      worker.postMessage(question, [port2]);
    });

  return {
    choosePlay: (situation, roll) => ask({ about: 'play', level, situation, roll }),
    shouldDouble: (situation) => ask({ about: 'double', level, situation }),
    shouldTake: (situation) => ask({ about: 'take', level, situation }),
    shouldAcceptResignation: (situation, value, onRoll) =>
      ask({ about: 'resignation', level, situation, value, onRoll }),
  };
}

/** Long enough to follow the move before, and to see the dice before the checkers move. */
const PAUSE_MS = 750;

/** Keeps the computer to a pace that a person can follow. Without animation there is nothing to wait for. */
export function pause(): Promise<void> {
  const isStill = matchMedia('(prefers-reduced-motion: reduce)').matches;
  return new Promise((resolve) => setTimeout(resolve, isStill ? 0 : PAUSE_MS));
}
