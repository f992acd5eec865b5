import { type ReactNode, useState } from 'react';
import { CLUB_LIMITS, type ClubDetails } from '../../api/clubs.js';
import { useText } from '../i18n.js';
import { TextError } from '../ui/error-text.js';
import { Select, TextField, Toggle } from '../ui/fields.js';
import { Form } from '../ui/form.js';
import { clubText } from './text.js';

const PROSE = [
  { field: 'description', rows: 3, most: CLUB_LIMITS.descriptionLength },
  { field: 'rules', rows: 6, most: CLUB_LIMITS.rulesLength },
] as const;

interface DetailsFormProps {
  readonly action: string;
  readonly initial: ClubDetails;
  /** Is given only what was changed, so that an older tab does not undo a newer one. */
  onSubmit(changes: Partial<ClubDetails>): Promise<unknown>;
}

export function DetailsForm({ action, initial, onSubmit }: DetailsFormProps): ReactNode {
  const t = useText(clubText);
  const [changes, setChanges] = useState<Partial<ClubDetails>>({});
  const details = { ...initial, ...changes };
  const change = (more: Partial<ClubDetails>): void => setChanges({ ...changes, ...more });
  const zones = [...new Set([initial.timeZone, 'UTC', ...Intl.supportedValuesOf('timeZone')])].sort();

  // Not by `maxLength`, which would cut a pasted text short without a word.
  const submit = async (): Promise<unknown> => {
    for (const { field, most } of PROSE) {
      const values = { field: t(field), length: details[field].trim().length, most };
      if (values.length > most) throw new TextError(clubText, { code: 'tooLong', values });
    }
    return onSubmit(changes);
  };

  return (
    <Form action={action} onSubmit={submit}>
      <TextField
        label={t('name')}
        required
        maxLength={CLUB_LIMITS.nameLength}
        value={details.name}
        onChange={(name) => change({ name })}
      />
      {PROSE.map(({ field, rows }) => (
        <label key={field} className="field">
          <span className="label">{t(field)}</span>
          <textarea
            className="input"
            rows={rows}
            value={details[field]}
            onChange={({ target }) => change({ [field]: target.value })}
          />
        </label>
      ))}
      <Select
        label={t('timeZone')}
        options={zones}
        value={details.timeZone}
        labelOf={(zone) => zone.replaceAll('_', ' ')}
        onChange={(timeZone) => change({ timeZone })}
      />
      <div>
        <Toggle
          label={t('isPublic')}
          checked={details.isPublic}
          onChange={(isPublic) => change({ isPublic })}
        />
        <p className="muted small">{t('publicMeans')}</p>
      </div>
    </Form>
  );
}
