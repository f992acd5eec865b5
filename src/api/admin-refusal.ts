import { type Refusal, type RefusalCode, RefusedError } from '../game/protocol/index.js';
import type { InputError } from '../verify/index.js';
import { type Phrase, say } from './audit-wording/phrase.js';

/** Plain data, because errors lose their class between threads. */
export function explain(code: RefusalCode, reason: Phrase): Refusal {
  return { code, message: say(reason), reason };
}

export function explainInput({ code, values, message }: InputError): Refusal {
  return { code: 'malformed', message, reason: { code, values } };
}

export function refusal(code: RefusalCode, reason: Phrase): RefusedError {
  return new RefusedError(explain(code, reason));
}
