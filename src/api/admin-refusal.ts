import { type RefusalCode, RefusedError } from '../game/protocol/index.js';
import type { InputError } from '../verify/index.js';
import { type Phrase, say } from './audit-wording/phrase.js';

/** A refusal's message in a form that a page can translate: a phrase of ours, or one of the verifier's. */
export type Reason = { readonly phrase: Phrase } | { readonly input: Pick<InputError, 'code' | 'values'> };

/** Plain data, because errors lose their class between threads. */
export interface Explanation {
  readonly code: RefusalCode;
  readonly message: string;
  readonly reason?: Reason;
}

export function explain(code: RefusalCode, phrase: Phrase): Explanation {
  return { code, message: say(phrase), reason: { phrase } };
}

export function explainInput({ code, values, message }: InputError): Explanation {
  return { code: 'malformed', message, reason: { input: { code, values } } };
}

export class ExplainedError extends RefusedError {
  readonly reason: Reason | undefined;

  constructor(explanation: Explanation) {
    super(explanation);
    this.reason = explanation.reason;
  }
}

export function refusal(code: RefusalCode, phrase: Phrase): ExplainedError {
  return new ExplainedError(explain(code, phrase));
}
