import type { ParseWarning } from '../../formats/parse-warnings.js';
import type { Fault } from '../findings.js';
import type { Filed } from '../input/evidence.js';
import { InputError } from '../input/input-error.js';
import { type CodeOf, inEnglish, valuesFor } from '../report/messages.js';

const CODE_OF_CAUSE: Record<ParseWarning['cause'], CodeOf<'input'>> = {
  unread: 'unread-line',
  wrapped: 'wrapped-line',
  repeated: 'repeated-line',
  gap: 'missing-lines',
  cut: 'cut-off',
};

export function damageError(file: string, { cause, line, text }: ParseWarning): InputError {
  return new InputError(CODE_OF_CAUSE[cause], { file, line, text });
}

/** What a copy leaves out, it does not state. */
function isOmission({ code, expected, actual }: Fault): boolean {
  return (
    code === 'cut-short' ||
    code === 'no-rolls' ||
    (inEnglish(actual).startsWith('result') && inEnglish(expected).startsWith(inEnglish(actual)))
  );
}

/**
 * `failed` accuses somebody, so it needs a statement that was read for certain and is false. This lets a fault
 * stand only if damage to the copy cannot explain it, and lets a copy pass only if no throw can have gone unread.
 */
export function unlessDamaged(
  { file, warnings }: Filed<{ readonly warnings: readonly ParseWarning[] }>,
  fault: Fault | undefined,
): Fault | undefined {
  const reach = (fault?.code === 'cut-short' ? undefined : fault?.line) ?? Number.POSITIVE_INFINITY;
  const earlier = warnings.filter(({ from }) => from <= reach);
  const warning =
    earlier.find(({ hidesDice }) => hidesDice) ?? (fault && !fault.isWrongDie ? earlier.at(-1) : undefined);
  if (warning) throw damageError(file, warning);
  if (fault && isOmission(fault))
    throw new InputError('incomplete', {
      file,
      line: fault.line ?? 1,
      ...valuesFor('expected', fault.expected),
    });
  return fault;
}
