import { type ReactNode, useState } from 'react';
import type { FixtureView } from '../../api/tournaments.js';
import type { Act } from '../../game/tournament/events.js';
import { useText } from '../i18n.js';
import { Dialog } from '../ui/dialog.js';
import { useDuration } from '../ui/duration.js';
import { Choice, Select, TextField } from '../ui/fields.js';
import { ReasonForm } from '../ui/reason-form.js';
import { organiserText } from './organiser-text.js';
import { inPlay, nameIn, type ViewProps } from './parts.js';
import { PlayerChoice } from './player-choice.js';
import { post } from './post.js';
import { tournamentText } from './text.js';
import { endOfDay, toDayField } from './times.js';

export interface ActOptions {
  /** What the organiser chooses among. */
  readonly types: readonly [Act['type'], ...Act['type'][]];
  readonly fixture?: FixtureView;
}

/** These only give more time, so they may be chosen beforehand. */
const HARMLESS: readonly Act['type'][] = ['extended', 'prolonged'];

export function ActDialog({
  view,
  intent: { types, fixture },
  onClose,
}: ViewProps & { intent: ActOptions; onClose(): void }): ReactNode {
  const [t, named] = [useText(organiserText), useText(tournamentText)];
  const duration = useDuration();
  const [type, setType] = useState<Act['type'] | ''>(!fixture || HARMLESS.includes(types[0]) ? types[0] : '');
  const [minutes, setMinutes] = useState(5);
  const [lastDay, setLastDay] = useState('');
  const [entrant, setEntrant] = useState<number>();
  const [winner, setWinner] = useState<number | null>();
  const title = fixture ? `${nameIn(view, fixture.white)} – ${nameIn(view, fixture.black)}` : t(types[0]);

  const act = async (reason: string): Promise<void> => {
    if (!type) throw new Error(t('chooseAct'));
    if ((type === 'removed' && !entrant) || (type === 'overruled' && winner === undefined))
      throw new Error(t('choosePlayer'));
    // With the new deadline named, a request that is sent twice extends only once.
    const until =
      type === 'prolonged' ? endOfDay(lastDay) : fixture?.call && fixture.call.deadline + minutes * 60_000;
    await post(view.id, 'acts', { type, fixture: fixture?.id, minutes, until, entrant, winner, reason });
    onClose();
  };
  return (
    <Dialog title={title} onClose={onClose}>
      <ReasonForm label={t('reason')} isDangerous={type === 'cancelled' || type === 'removed'} onSubmit={act}>
        {fixture && (
          <Choice
            label={t('what')}
            options={types}
            value={type}
            labelOf={(one) => one && t(one)}
            onChange={setType}
          />
        )}
        {type === 'extended' && (
          <Select
            label={t('by')}
            options={[5, 10, 15, 30, 60, 1440]}
            value={minutes}
            labelOf={(count) => duration(count * 60)}
            onChange={setMinutes}
          />
        )}
        {type === 'prolonged' && (
          <TextField
            label={t('newLastDay')}
            type="date"
            required
            min={toDayField(Math.max(view.now, fixture?.playBy ?? view.league?.endsAt ?? 0))}
            value={lastDay}
            onChange={setLastDay}
          />
        )}
        {type === 'removed' && (
          <PlayerChoice<number>
            view={view}
            label={named('player')}
            options={inPlay(view).map(({ number }) => number)}
            value={entrant}
            onChange={setEntrant}
          />
        )}
        {type === 'overruled' && (
          <PlayerChoice
            view={view}
            label={t('winner')}
            options={[fixture?.white ?? null, fixture?.black ?? null, null]}
            value={winner}
            onChange={setWinner}
          />
        )}
        {fixture?.call?.match && <p className="muted small">{t('recordStays')}</p>}
      </ReasonForm>
    </Dialog>
  );
}
