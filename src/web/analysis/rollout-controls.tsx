import { Dices, Square } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { TRIALS } from '../../engine/analysis/rollout.js';
import { useLanguage, useText } from '../i18n.js';
import { Select } from '../ui/fields.js';
import { ErrorNotice, Notice } from '../ui/notice.js';
import { analysisText } from './text.js';
import type { RolloutRun } from './use-rollout.js';

/** Each halves the error of the one before. */
const SIZES = [1 / 4, 1, 4, 16].map((times) => times * TRIALS.usual);

export function RolloutControls({
  run,
  onStart,
}: {
  run: RolloutRun;
  onStart(trials: number): void;
}): ReactNode {
  const [t, language] = [useText(analysisText), useLanguage()];
  const [size, setSize] = useState<number>(TRIALS.usual);
  const { trials, result } = run;
  const done = result?.rollout.trials ?? 0;
  return (
    <div className="stack tight">
      <div className="analysis-inline">
        {trials ? (
          <label className="field">
            <span className="label">{t('rollingOut', { done, trials })}</span>
            <progress value={done} max={trials} />
          </label>
        ) : (
          <Select
            label={t('trials')}
            options={SIZES}
            value={size}
            labelOf={(it) => it.toLocaleString(language)}
            onChange={setSize}
          />
        )}
        <button type="button" className="button primary" onClick={trials ? run.stop : () => onStart(size)}>
          {trials ? <Square /> : <Dices />}
          {t(trials ? 'stop' : 'rollOut')}
        </button>
      </div>
      {run.wasCutShort && <Notice>{t('tooFewTrials', { least: TRIALS.least })}</Notice>}
      <ErrorNotice error={run.error} />
    </div>
  );
}
