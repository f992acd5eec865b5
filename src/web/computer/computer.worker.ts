import { choosePlay, shouldAcceptResignation, shouldDouble, shouldTake } from '../../bot/index.js';
import type { Step } from '../../rules/index.js';
import type { Question } from './question.js';

function answer(question: Question): readonly Step[] | boolean {
  const { situation, level } = question;
  switch (question.about) {
    case 'play':
      return choosePlay(situation, question.roll, level);
    case 'double':
      return shouldDouble(situation, level);
    case 'take':
      return shouldTake(situation, level);
    case 'resignation':
      return shouldAcceptResignation(situation, question.value, question.onRoll);
  }
}

addEventListener('message', ({ data, ports: [reply] }: MessageEvent<Question>) =>
  reply?.postMessage(answer(data)),
);
