import { type ReactNode, useState } from 'react';
import type { MatchPosition } from '../../engine/analysis/match-position.js';
import { PositionError } from '../../engine/analysis/position-error.js';
import { readPosition } from '../../engine/analysis/read-position.js';
import { useText } from '../i18n.js';
import { attempt, PositionProblem } from './position-problem.js';
import { analysisText } from './text.js';

interface IdFormProps {
  onOpen(position: MatchPosition): void;
  /** More buttons for its row. */
  readonly children: ReactNode;
}

/** What is pasted opens at once. What is typed waits for Enter, since half an ID can be a whole one. */
export function IdForm({ onOpen, children }: IdFormProps): ReactNode {
  const t = useText(analysisText);
  const [{ text, error }, setState] = useState<{ text: string; error?: PositionError }>({ text: '' });
  const open = (given: string): void => {
    const read = attempt(() => readPosition(given));
    setState(read instanceof PositionError ? { text: given, error: read } : { text: '' });
    if (!(read instanceof PositionError)) onOpen(read);
  };
  return (
    <form
      className="stack tight analysis-id"
      onSubmit={(event) => {
        event.preventDefault();
        open(text);
      }}
    >
      <div className="row">
        <input
          className="input"
          aria-label={t('paste')}
          aria-invalid={error !== undefined}
          placeholder={t('paste')}
          autoCapitalize="off"
          autoComplete="off"
          autoCorrect="off"
          spellCheck={false}
          value={text}
          onChange={({ target: { value }, nativeEvent }) =>
            (nativeEvent as InputEvent).inputType === 'insertFromPaste'
              ? open(value)
              : setState({ text: value })
          }
        />
        <button type="submit" className="button">
          {t('open')}
        </button>
        {children}
      </div>
      {error && <PositionProblem error={error} />}
    </form>
  );
}
