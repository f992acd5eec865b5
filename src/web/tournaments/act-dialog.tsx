import { type ReactNode, useState } from 'react';
import type { FixtureView } from '../../api/tournaments.js';
import type { Act } from '../../game/tournament/events.js';
import { useText } from '../i18n.js';
import { Dialog } from '../ui/dialog.js';
import { useDuration } from '../ui/duration.js';
import { Choice, Select } from '../ui/fields.js';
import { ReasonForm } from '../ui/reason-form.js';
import { organiserText } from './organiser-text.js';
import { nameIn, type ViewProps } from './parts.js';
import { post } from './post.js';
import { tournamentText } from './text.js';

export interface ActOptions {
  /** What the organiser chooses among. */
  readonly types: readonly [Act['type'], ...Act['type'][]];
  readonly fixture?: FixtureView;
}

export function ActDialog({
  view,
  intent: { types, fixture },
  onClose,
}: ViewProps & { intent: ActOptions; onClose(): void }): ReactNode {
  const [t, named] = [useText(organiserText), useText(tournamentText)];
  const duration = useDuration();
  const present = view.entrants
    .filter(({ isOut, randomness }) => !isOut && (!view.drawn || randomness))
    .map(({ number }) => number);
  const [type, setType] = useState(types[0]);
  const [minutes, setMinutes] = useState(5);
  const [entrant, setEntrant] = useState(present[0]);
  const [winner, setWinner] = useState(fixture?.winner ?? fixture?.white ?? null);
  const title = fixture ? `${nameIn(view, fixture.white)} – ${nameIn(view, fixture.black)}` : t(type);
  const act = (reason: string): Promise<void> =>
    post(view.id, 'acts', { type, fixture: fixture?.id, minutes, entrant, winner, reason }).then(onClose);
  return (
    <Dialog title={title} onClose={onClose}>
      <ReasonForm label={t('reason')} onSubmit={act}>
        {fixture && <Choice label={t('what')} options={types} value={type} labelOf={t} onChange={setType} />}
        {type === 'extended' && (
          <Select
            label={t('by')}
            options={[5, 10, 15, 30, 60, 1440]}
            value={minutes}
            labelOf={(count) => duration(count * 60)}
            onChange={setMinutes}
          />
        )}
        {type === 'removed' && (
          <Select
            label={named('player')}
            options={present}
            value={entrant}
            labelOf={(one) => nameIn(view, one)}
            onChange={setEntrant}
          />
        )}
        {type === 'overruled' && (
          <Select
            label={t('winner')}
            options={[fixture?.white ?? null, fixture?.black ?? null, null]}
            value={winner}
            labelOf={(one) => nameIn(view, one) || named('nobody')}
            onChange={setWinner}
          />
        )}
        {fixture?.call?.match && <p className="muted small">{t('recordStays')}</p>}
      </ReasonForm>
    </Dialog>
  );
}
