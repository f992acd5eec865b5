import { type ReactNode, useState } from 'react';
import { useSearchParams } from 'wouter';
import { type AccessFilter, makeQuery } from '../../api/admin.js';
import { type Filter, VERDICT_FILTERS } from '../../api/audit.js';
import { ONLINE_SCHEMES } from '../../game/dice/index.js';
import { MATCH_STATES, RESULT_REASONS } from '../../game/protocol/index.js';
import { VARIANTS } from '../../game/rules/index.js';
import { useText } from '../i18n.js';
import { consoleText } from './text/console-text.js';
import { useWords } from './words.js';

export type Values = Record<string, string>;

export interface Field {
  readonly name: keyof Filter | keyof AccessFilter;
  readonly type?: 'number' | 'date';
  readonly options?: readonly string[];
}

export const DAYS: readonly Field[] = [
  { name: 'from', type: 'date' },
  { name: 'to', type: 'date' },
];

const OF_MATCHES: readonly Field[] = [
  { name: 'player' },
  { name: 'match', type: 'number' },
  { name: 'game', type: 'number' },
  ...DAYS,
  { name: 'variant', options: VARIANTS },
  { name: 'dice', options: ONLINE_SCHEMES },
  { name: 'state', options: MATCH_STATES },
  { name: 'ending', options: RESULT_REASONS },
  { name: 'verdict', options: VERDICT_FILTERS },
];

/** A phone shows so many fields, until it is asked for the rest. */
const FIRST_FIELDS = 2;

/** The filter in the page's address, so that it can be bookmarked and passed on. */
export function useFilter(fields = OF_MATCHES): Values {
  const [query] = useSearchParams();
  return Object.fromEntries([...query].filter(([name]) => fields.some((field) => field.name === name)));
}

interface InputProps {
  readonly field: Field;
  readonly value: string | undefined;
  readonly isFolded: boolean;
}

function Input({ field: { name, type, options }, value, isFolded }: InputProps): ReactNode {
  const t = useText(consoleText);
  const words = useWords();
  const shared = { id: `filter-${name}`, name, className: 'input', defaultValue: value };
  return (
    <div className={isFolded ? 'field folded' : 'field'}>
      <label className="label" htmlFor={shared.id}>
        {t(`field-${name}`)}
      </label>
      {options ? (
        <select {...shared}>
          <option value="">{t('any')}</option>
          {options.map((option) => (
            <option key={option} value={option}>
              {words.value(option)}
            </option>
          ))}
        </select>
      ) : (
        <input {...shared} type={type} min={type === 'number' ? 1 : undefined} />
      )}
    </div>
  );
}

interface FilterFormProps {
  readonly fields?: readonly Field[];
  readonly action: string;
  readonly disabled?: boolean;
  /** `isSame` says that the filter has not changed, so the address has not either. */
  onSubmit(filter: Values, isSame: boolean): void;
}

export function FilterForm({ fields = OF_MATCHES, action, disabled, onSubmit }: FilterFormProps): ReactNode {
  const t = useText(consoleText);
  const [query, setQuery] = useSearchParams();
  const [showsAll, setShowsAll] = useState(false);
  const filter = useFilter(fields);
  return (
    <form
      className="card filter"
      onSubmit={(event) => {
        event.preventDefault();
        const typed = [...new FormData(event.currentTarget)].map(([name, value]) => [
          name,
          `${value}`.trim(),
        ]);
        const chosen = Object.fromEntries(typed.filter(([, value]) => value));
        const isSame = makeQuery(chosen) === makeQuery(Object.fromEntries(query));
        if (!isSame) setQuery(chosen);
        onSubmit(chosen, isSame);
      }}
    >
      {fields.map((field, index) => {
        const value = filter[field.name];
        const isFolded = index >= FIRST_FIELDS && !showsAll && !value;
        return <Input key={`${field.name} ${value}`} field={field} value={value} isFolded={isFolded} />;
      })}
      {!showsAll && (
        <button type="button" className="button unfold" onClick={() => setShowsAll(true)}>
          {t('moreFilters')}
        </button>
      )}
      <button type="submit" className="button primary" disabled={disabled}>
        {action}
      </button>
    </form>
  );
}
