import { analyse } from '../../engine/analysis/analyse.js';
import { playBatch } from '../../engine/analysis/trial.js';
import { choosePlay, shouldAcceptResignation, shouldDouble, shouldTake } from '../../engine/bot/index.js';
import { lossOf } from '../../engine/review/coach.js';
import { BLUNDER } from '../../engine/review/report.js';
import { type ReviewProgress, reviewTranscript } from '../../engine/review/review.js';
import type { Transcript } from '../../engine/review/transcript.js';
import type { AnswerTo, Question } from './question.js';

const PROGRESS_MS = 300;

function review(match: Transcript, tell: (progress: ReviewProgress) => void): ReviewProgress {
  let toldAt = performance.now();
  const whole = reviewTranscript(match, (progress) => {
    if (performance.now() - toldAt < PROGRESS_MS) return;
    tell(progress);
    toldAt = performance.now();
  });
  return { review: whole, done: 1, total: 1 };
}

function answer(question: Question, tell: (progress: ReviewProgress) => void): AnswerTo<Question> {
  switch (question.about) {
    case 'play':
      return choosePlay(question.situation, question.roll, question.level);
    case 'double':
      return shouldDouble(question.situation, question.level);
    case 'take':
      return shouldTake(question.situation, question.level);
    case 'resignation':
      return shouldAcceptResignation(question.situation, question.value, question.onRoll);
    case 'blunder':
      return lossOf(question.table, question.command) >= BLUNDER;
    case 'analysis':
      return analyse(question.position, question.tried);
    case 'trials':
      return playBatch(question.batch);
    case 'review':
      return review(question.match, tell);
  }
}

addEventListener('message', ({ data, ports: [reply] }: MessageEvent<Question>) => {
  const tell = (message: AnswerTo<Question>): void => reply?.postMessage(message);
  tell(answer(data, tell));
});
