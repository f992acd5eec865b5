import type { ReactNode } from 'react';
import type { Kept } from '../../api/progress.js';
import { SEATS } from '../../game/rules/index.js';
import { defineText, useText } from '../i18n.js';
import { Choice } from '../ui/fields.js';
import { ErrorNotice } from '../ui/notice.js';
import { useAction } from '../ui/use-action.js';
import { choosePlayer, PLAYED_HERE } from './entries.js';
import { useOwner } from './owner.js';
import { useEntry } from './use-store.js';

const text = defineText(
  {
    question: 'Which player are you?',
    why: 'Your own matches count towards your progress. The name is remembered for the next file.',
    white: 'White',
    black: 'Black',
    neither: 'Neither',
  },
  {
    question: 'Кто из игроков вы?',
    why: 'Ваши матчи учитываются в прогрессе. Имя запомнится для следующего файла.',
    white: 'Белые',
    black: 'Чёрные',
    neither: 'Никто',
  },
);

export function PlayerChoice({ id, kept: { player, match } }: { id: string; kept: Kept }): ReactNode {
  const [t, owner] = [useText(text), useOwner()];
  const { error, run } = useAction();
  return (
    <div className="stack tight">
      <Choice<Kept['player']>
        label={t('question')}
        options={[...SEATS, 'neither']}
        value={player}
        labelOf={(it) => (it === 'white' || it === 'black' ? match.names[it] || t(it) : t('neither'))}
        onChange={(it) => it !== 'unknown' && run(() => choosePlayer(owner, id, it))}
      />
      {player === 'unknown' && <p className="muted small">{t('why')}</p>}
      <ErrorNotice error={error} />
    </div>
  );
}

/** Asks who the user is in a dropped file, and lets them change the answer. Nothing for a match played here. */
export function WhichPlayer({ id }: { id: string }): ReactNode {
  const kept = useEntry(id).value?.kept;
  return kept && kept.revision !== PLAYED_HERE && <PlayerChoice id={id} kept={kept} />;
}
