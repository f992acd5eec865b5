import { type CodeOf, message, phrase, type Values, valuesFor } from '../report/messages.js';

/** The files allow no verdict either way. The message names the cause. */
export class InputError extends Error {
  override readonly name = 'InputError';
  readonly code: CodeOf<'input'>;
  readonly values: Values;

  constructor(code: CodeOf<'input'>, values: Values = {}) {
    super(message('input', code, values).text);
    this.code = code;
    this.values = values;
  }
}

export function unreadable(file: string, cause: CodeOf<'phrase'>, values?: Values): InputError {
  return new InputError('malformed', { file, ...valuesFor('cause', phrase(cause, values)) });
}
