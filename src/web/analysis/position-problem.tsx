import type { ReactNode } from 'react';
import { PositionError, positionErrorText } from '../../engine/analysis/position-error.js';
import { translate } from '../../platform/translate.js';
import { useLanguage } from '../i18n.js';
import { Notice } from '../ui/notice.js';

/** What `make` gives, or why that is no position. */
export function attempt<Value>(make: () => Value): Value | PositionError {
  try {
    return make();
  } catch (error) {
    if (error instanceof PositionError) return error;
    throw error;
  }
}

export function PositionProblem({ error }: { error: PositionError }): ReactNode {
  return <Notice tone="bad">{translate(positionErrorText, error, useLanguage())}</Notice>;
}
