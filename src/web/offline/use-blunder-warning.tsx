import { type ReactNode, useState } from 'react';
import type { Table } from '../../game/match/index.js';
import type { MatchCommand } from '../../game/protocol/index.js';
import { withHelp } from '../../offline/index.js';
import { startCoach } from '../computer/computer.js';
import { useText } from '../i18n.js';
import { usePreferences } from '../preferences.js';
import { Dialog } from '../ui/dialog.js';
import { changeMatch } from './saved-match.js';
import { offlineText } from './text.js';
import { useEngine } from './use-engine.js';

const JUDGED: readonly MatchCommand['type'][] = ['play', 'roll', 'double', 'take', 'drop'];

export interface BlunderWarning {
  /** False if the player was warned, and wants to think again. */
  isMeant(command: MatchCommand): Promise<boolean>;
  readonly dialog: ReactNode;
}

export function useBlunderWarning(table: Table): BlunderWarning {
  const t = useText(offlineText);
  const isWanted = usePreferences(({ warnOfBlunders }) => warnOfBlunders);
  const coach = useEngine(startCoach);
  const [question, setQuestion] = useState<{ answer(isMeant: boolean): void }>();
  return {
    async isMeant(command) {
      if (!isWanted || !JUDGED.includes(command.type)) return true;
      // The lack of a warning is help too.
      await changeMatch(withHelp);
      if (!(await coach()?.isBlunder(table, command))) return true;
      return new Promise<boolean>((answer) => setQuestion({ answer })).finally(() => setQuestion(undefined));
    },
    dialog: question && (
      <Dialog title={t('blunder')} onClose={() => question.answer(false)}>
        <p>{t('blunderMeans')}</p>
        <div className="row end">
          <button type="button" className="button" onClick={() => question.answer(true)}>
            {t('goOnAnyway')}
          </button>
          <button
            type="button"
            className="button primary"
            data-autofocus
            onClick={() => question.answer(false)}
          >
            {t('thinkAgain')}
          </button>
        </div>
      </Dialog>
    ),
  };
}
