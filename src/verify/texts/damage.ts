import type { Doubt } from '../../formats/doubts.js';
import type { Fault } from '../findings.js';
import type { Filed } from '../input/evidence.js';
import { InputError } from '../input/input-error.js';
import type { CodeOf } from '../report/messages.js';

const CODE_OF_DOUBT: Record<Doubt['cause'], CodeOf<'input'>> = {
  unread: 'unread-line',
  wrapped: 'wrapped-line',
  repeated: 'repeated-line',
  cut: 'cut-off',
};

export function doubtError(file: string, { cause, line, text }: Doubt): InputError {
  return new InputError(CODE_OF_DOUBT[cause], { file, line, text });
}

/** What a text leaves out, it does not state. */
function isOmission({ code, expected, actual }: Fault): boolean {
  return (
    code === 'cut-short' ||
    code === 'no-rolls' ||
    (actual.startsWith('result') && expected.startsWith(actual))
  );
}

/**
 * `failed` accuses somebody, so it needs a statement that was read for certain and is false. This lets a fault
 * stand only if damage to the copy cannot explain it, and lets a copy pass only if no throw can have gone unread.
 */
export function unlessDamaged(
  { file, doubts }: Filed<{ readonly doubts: readonly Doubt[] }>,
  fault: Fault | undefined,
): Fault | undefined {
  const reach = (fault?.code === 'cut-short' ? undefined : fault?.line) ?? Number.POSITIVE_INFINITY;
  const earlier = doubts.filter(({ from }) => from <= reach);
  const doubt =
    earlier.find(({ hidesDice }) => hidesDice) ?? (fault && !fault.isWrongDie ? earlier.at(-1) : undefined);
  if (doubt) throw doubtError(file, doubt);
  if (fault && isOmission(fault))
    throw new InputError('incomplete', { file, line: fault.line ?? 1, expected: fault.expected });
  return fault;
}
