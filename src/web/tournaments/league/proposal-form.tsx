import { type ReactNode, useState } from 'react';
import type { Plans } from '../../../api/leagues.js';
import { ARRANGING_LIMITS } from '../../../game/tournament/arrangement.js';
import { useText } from '../../i18n.js';
import { TextField } from '../../ui/fields.js';
import { Form } from '../../ui/form.js';
import { Notice } from '../../ui/notice.js';
import { toField, useAppointedTimes } from '../times.js';
import { leagueText } from './text.js';

interface ProposalFormProps {
  readonly plans: Plans;
  readonly now: number;
  onSubmit(times: number[]): Promise<unknown>;
}

export function ProposalForm({ plans: { fixture, agreedAt }, now, onSubmit }: ProposalFormProps): ReactNode {
  const [t, time] = [useText(leagueText), useAppointedTimes()];
  const [fields, setFields] = useState(['']);
  const { playBy = now } = fixture;
  return (
    <Form action={t('send')} onSubmit={() => onSubmit(fields.filter(Boolean).map(Date.parse))}>
      <p className="muted">{t('proposeMeans', { most: ARRANGING_LIMITS.times, time: time(playBy) })}</p>
      {[...fields.entries()].map(([index, field]) => (
        <div key={index}>
          <TextField
            label={t('timeNumber', { number: index + 1 })}
            type="datetime-local"
            required={index === 0}
            min={toField(now)}
            max={toField(playBy)}
            value={field}
            onChange={(typed) => setFields(fields.with(index, typed))}
          />
          {/* An hour that a change to summer time skips or repeats is shown as it will be taken. */}
          {Date.parse(field) > 0 && <p className="muted small">{time(Date.parse(field))}</p>}
        </div>
      ))}
      {fields.length < ARRANGING_LIMITS.times && (
        <button type="button" className="button" onClick={() => setFields([...fields, ''])}>
          {t('anotherTime')}
        </button>
      )}
      {agreedAt !== null && <Notice tone="warn">{t('replacesAgreed')}</Notice>}
    </Form>
  );
}
