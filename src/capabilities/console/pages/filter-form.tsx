import type { ReactNode } from 'react';
import { useSearchParams } from 'wouter';
import { ONLINE_SCHEMES } from '../../../dice/index.js';
import { MATCH_STATES } from '../../../protocol/index.js';
import { VARIANTS } from '../../../rules/index.js';
import { type Filter, filterSchema, makeQuery, VERDICT_FILTERS } from '../protocol.js';

type Values = Record<string, string>;

interface Field {
  readonly label: string;
  readonly type?: 'number' | 'date';
  readonly options?: readonly string[];
}

const FIELDS: Record<keyof Filter, Field> = {
  player: { label: 'Player' },
  match: { label: 'Match number', type: 'number' },
  game: { label: 'Game number', type: 'number' },
  from: { label: 'From', type: 'date' },
  to: { label: 'To', type: 'date' },
  variant: { label: 'Variant', options: VARIANTS },
  dice: { label: 'Dice', options: ONLINE_SCHEMES },
  state: { label: 'State', options: MATCH_STATES },
  verdict: { label: 'Verdict', options: VERDICT_FILTERS },
};

/** The filter in the page's address, so that it can be bookmarked and passed on. */
export function useFilter(): Values {
  const [query] = useSearchParams();
  return Object.fromEntries([...query].filter(([name]) => Object.hasOwn(filterSchema.shape, name)));
}

function Input({
  name,
  field: { label, type, options },
  value,
}: {
  name: string;
  field: Field;
  value: string | undefined;
}): ReactNode {
  const shared = { id: `filter-${name}`, name, className: 'input', defaultValue: value };
  return (
    <div className="field">
      <label className="label" htmlFor={shared.id}>
        {label}
      </label>
      {options ? (
        <select {...shared}>
          <option value="">any</option>
          {options.map((option) => (
            <option key={option}>{option}</option>
          ))}
        </select>
      ) : (
        <input {...shared} type={type} min={type === 'number' ? 1 : undefined} />
      )}
    </div>
  );
}

interface FilterFormProps {
  readonly action: string;
  readonly disabled?: boolean;
  /** `isSame` says that the filter has not changed, so the address has not either. */
  onSubmit(filter: Values, isSame: boolean): void;
}

export function FilterForm({ action, disabled, onSubmit }: FilterFormProps): ReactNode {
  const [query, setQuery] = useSearchParams();
  const filter = useFilter();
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
      {Object.entries(FIELDS).map(([name, field]) => (
        <Input key={`${name} ${filter[name]}`} name={name} field={field} value={filter[name]} />
      ))}
      <button type="submit" className="button primary" disabled={disabled}>
        {action}
      </button>
    </form>
  );
}
