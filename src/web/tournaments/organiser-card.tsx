import { lazy, type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { useText } from '../i18n.js';
import { DialogButton } from '../ui/dialog.js';
import { ActionButton } from '../ui/form.js';
import { OptionalPart } from '../ui/optional-part.js';
import type { ActOptions } from './act-dialog.js';
import { DrawButton } from './draw-button.js';
import { HandBackForm } from './hand-back-form.js';
import { organiserText } from './organiser-text.js';
import { inPlay, type ViewProps } from './parts.js';
import { post } from './post.js';
import { SeedsForm } from './seeds-form.js';

const ListDialog = lazy(() => import('./names/list-dialog.js'));

function actsIn({ stage, drawn, isPaused, league, entrants }: ViewProps['view']): ActOptions['types'][0][] {
  const later = drawn && league && !league.next ? (['prolonged'] as const) : [];
  if (stage === 'finished') return [...later];
  return [
    ...(drawn ? ([isPaused ? 'resumed' : 'paused'] as const) : []),
    ...later,
    ...(entrants.length > 0 ? (['removed'] as const) : []),
    'cancelled',
  ];
}

export function OrganiserCard({
  view,
  onIntent,
  onChange,
}: ViewProps & { onIntent(intent: ActOptions): void; onChange(): unknown }): ReactNode {
  const t = useText(organiserText);
  const [isPasting, setIsPasting] = useState(false);
  const { id, stage, drawn, league } = view;
  if (stage === 'cancelled') return null;
  const players = stage === 'finished' ? [] : inPlay(view);
  const guests = players.flatMap(({ number, hasEntered, member }) => (hasEntered && !member ? number : []));
  const closeList = (): void => {
    setIsPasting(false);
    onChange();
  };
  return (
    <section className="card stack tight">
      <h2>{t('organiser')}</h2>
      <p>{t(`${league ? 'league' : 'step'}-${stage}`)}</p>
      <div className="row">
        {stage === 'entries' && (
          <ActionButton className="button primary" onClick={() => post(id, 'check-in').then(onChange)}>
            {t('openCheckIn')}
          </ActionButton>
        )}
        {stage === 'check-in' && <DrawButton view={view} onDrawn={onChange} />}
        {stage === 'finished' && league && !league.next && (
          <Link className="button primary" href={`/tournaments/new?after=${id}`}>
            {t('startNextSeason')}
          </Link>
        )}
        {!drawn && (
          <button type="button" className="button" onClick={() => setIsPasting(true)}>
            {t('paste')}
          </button>
        )}
        {stage === 'entries' && players.length > 0 && (
          <DialogButton label={t('seeds')}>
            {(close) => <SeedsForm view={view} onDone={close} />}
          </DialogButton>
        )}
        {guests.length > 0 && (
          <DialogButton className="button quiet compact" label={t('handed-back')}>
            <HandBackForm view={view} guests={guests} />
          </DialogButton>
        )}
        {actsIn(view).map((type) => (
          <button
            key={type}
            type="button"
            className="button quiet compact"
            onClick={() => onIntent({ types: [type] })}
          >
            {t(type)}
          </button>
        ))}
      </div>
      <OptionalPart>{isPasting && <ListDialog view={view} onClose={closeList} />}</OptionalPart>
    </section>
  );
}
