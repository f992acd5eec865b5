import { type ReactNode, useState } from 'react';
import { LIST_CHARACTERS } from '../../api/tournaments.js';
import { LIMITS } from '../../game/protocol/limits.js';
import { useLanguage, useText } from '../i18n.js';
import { Dialog } from '../ui/dialog.js';
import { ActionButton, Form } from '../ui/form.js';
import { Notice } from '../ui/notice.js';
import type { ActOptions } from './act-dialog.js';
import { organiserText } from './organiser-text.js';
import type { ViewProps } from './parts.js';
import { post } from './post.js';

function PasteNames({ id, onAdded }: { id: string; onAdded(): unknown }): ReactNode {
  const [t, language] = [useText(organiserText), useLanguage()];
  const [text, setText] = useState<string>();
  const [repeated, setRepeated] = useState<string[]>([]);
  const add = async (): Promise<void> => {
    const answer = await post<{ repeated: string[] }>(id, 'names', { text }).catch((error) => {
      throw error.code === 'malformed' && language !== 'en'
        ? new Error(t('badList', { most: LIMITS.nameLength }))
        : error;
    });
    setRepeated(answer.repeated);
    setText(undefined);
    onAdded();
  };
  return (
    <>
      <button type="button" className="button" onClick={() => setText('')}>
        {t('paste')}
      </button>
      {repeated.length > 0 && <Notice>{t('repeated', { names: repeated.join(', ') })}</Notice>}
      {text !== undefined && (
        <Dialog title={t('paste')} onClose={() => setText(undefined)}>
          <Form action={t('add')} onSubmit={add}>
            <p className="muted">{t('pasteHint')}</p>
            <textarea
              className="input"
              aria-label={t('names')}
              rows={8}
              required
              maxLength={LIST_CHARACTERS}
              data-autofocus
              value={text}
              onChange={({ target }) => setText(target.value)}
            />
          </Form>
        </Dialog>
      )}
    </>
  );
}

export function OrganiserCard({
  view,
  onIntent,
  onChange,
}: ViewProps & { onIntent(intent: ActOptions): void; onChange(): unknown }): ReactNode {
  const t = useText(organiserText);
  const { id, stage, isPaused, entrants, drawn } = view;
  if (stage === 'cancelled') return null;
  const count = entrants.filter(({ randomness, isOut }) => randomness && !isOut).length;
  const acts = [
    ...(drawn ? ([isPaused ? 'resumed' : 'paused'] as const) : []),
    ...(entrants.length > 0 ? (['removed'] as const) : []),
    'cancelled' as const,
  ];
  return (
    <section className="card stack tight">
      <h2>{t('organiser')}</h2>
      <p>{t(`step-${stage}`)}</p>
      <div className="row">
        {stage === 'entries' && (
          <ActionButton className="button primary" onClick={() => post(id, 'check-in').then(onChange)}>
            {t('openCheckIn')}
          </ActionButton>
        )}
        {stage === 'check-in' && (
          <ActionButton className="button primary" onClick={() => post(id, 'start').then(onChange)}>
            {t('start', { count })}
          </ActionButton>
        )}
        {!drawn && <PasteNames id={id} onAdded={onChange} />}
        {stage !== 'finished' &&
          acts.map((type) => (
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
    </section>
  );
}
