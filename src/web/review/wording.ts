import { makePlay, makeRoll } from '../../engine/review/notation.js';
import type { Review } from '../../engine/review/report.js';
import type { Step } from '../../game/rules/index.js';
import { useText } from '../i18n.js';
import { tableText } from '../table/text.js';
import { wordsOf } from '../table/wording.js';
import type { PlacedDecision } from './moments.js';
import { reviewText } from './text.js';

interface Wording {
  readonly where: string;
  readonly made: string;
  readonly best: string;
}

export function useWording({ variant }: Review): (moment: PlacedDecision) => Wording {
  const t = useText(reviewText);
  const table = useText(tableText);
  return ({ game, turn, decision }) => {
    const where = t('where', { game: String(game + 1), turn: String(turn) });
    if (!('roll' in decision)) return { where, made: t(decision.choice), best: t(decision.best) };
    const play = (steps: readonly Step[]): string =>
      makePlay(variant, decision, steps, wordsOf(table)) || t('noMove');
    const made = decision.illegal ?? `${makeRoll(decision)}: ${play(decision.steps)}`;
    return { where, made, best: play(decision.best) };
  };
}
