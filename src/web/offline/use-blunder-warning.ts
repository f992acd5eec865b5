import type { Table } from '../../game/match/index.js';
import { withHelp } from '../../offline/index.js';
import { startCoach } from '../computer/computer.js';
import { useText } from '../i18n.js';
import { usePreferences } from '../preferences.js';
import type { Decision, Warn } from '../table/use-question.js';
import { changeMatch } from './saved-match.js';
import { offlineText } from './text.js';
import { useEngine } from './use-engine.js';

const JUDGED: readonly Decision['type'][] = ['play', 'roll', 'double', 'take', 'drop'];

/** Undefined unless the player has asked to be warned. */
export function useBlunderWarning(table: Table): Warn | undefined {
  const t = useText(offlineText);
  const isWanted = usePreferences(({ warnOfBlunders }) => warnOfBlunders);
  const coach = useEngine(startCoach);
  const warn: Warn = async (decision) => {
    if (!JUDGED.includes(decision.type)) return undefined;
    // The lack of a warning is help too.
    await changeMatch(withHelp);
    return (await coach()?.isBlunder(table, decision)) ? t('blunder') : undefined;
  };
  return isWanted ? warn : undefined;
}
