import type { ReactNode } from 'react';
import type { NewTournament } from '../../../api/tournaments.js';
import {
  type League,
  leagueSchema,
  TOURNAMENT_LIMITS,
  UNPLAYED_RULES,
} from '../../../game/tournament/events.js';
import { useText } from '../../i18n.js';
import { TextError } from '../../ui/error-text.js';
import { Select, TextField } from '../../ui/fields.js';
import { including, numbersIn, range } from '../numbers.js';
import { endOfDay } from '../times.js';
import { leagueTermsText } from './terms-text.js';

const LONGEST_MS = TOURNAMENT_LIMITS.daysAhead * 24 * 3600_000;

interface Fields extends Pick<League, 'divisions' | 'promoted' | 'unplayed'> {
  readonly lastDay: string;
  readonly sizes: string;
}

/** An earlier league gives its rules, but neither its dates nor its sizes. */
export function leagueFieldsOf(earlier: League | undefined): Fields {
  const { divisions = 1, promoted = 1, unplayed = 'both-lose' } = earlier ?? {};
  return { divisions, promoted, unplayed, lastDay: '', sizes: '' };
}

export function askedLeague(
  { lastDay, sizes: typed, ...rules }: Fields,
  startsAt: number | null,
): NonNullable<NewTournament['league']> {
  const endsAt = endOfDay(lastDay);
  const lasts = endsAt - (startsAt ?? Date.now());
  if (!(lasts > 0 && lasts <= LONGEST_MS)) throw new TextError(leagueTermsText, { code: 'badLastDay' });
  if (rules.divisions === 1 || !typed.trim()) return { ...rules, endsAt };
  const sizes = leagueSchema.shape.sizes.safeParse(numbersIn(typed)).data;
  if (sizes?.length !== rules.divisions - 1)
    throw new TextError(leagueTermsText, { code: 'badSizes', values: { count: rules.divisions - 1 } });
  return { ...rules, endsAt, sizes };
}

interface LeagueFieldsProps {
  readonly value: Fields;
  readonly isNextSeason: boolean;
  onChange(value: Fields): void;
}

export function LeagueFields({ value, isNextSeason, onChange }: LeagueFieldsProps): ReactNode {
  const t = useText(leagueTermsText);
  const set =
    <Name extends keyof Fields>(name: Name) =>
    (field: Fields[Name]): void =>
      onChange({ ...value, [name]: field });
  return (
    <>
      <p className="muted">{t('leagueIs')}</p>
      <TextField label={t('lastDay')} type="date" required value={value.lastDay} onChange={set('lastDay')} />
      <Select
        label={t('divisions')}
        options={range(1, TOURNAMENT_LIMITS.divisions)}
        value={value.divisions}
        labelOf={String}
        onChange={set('divisions')}
      />
      {value.divisions > 1 && (
        <>
          <TextField
            label={t('sizes')}
            placeholder={t(isNextSeason ? 'sizesAsBefore' : 'sizesEqual')}
            value={value.sizes}
            onChange={set('sizes')}
          />
          <Select
            label={t('promoted')}
            options={including(range(0, 4), value.promoted)}
            value={value.promoted}
            labelOf={String}
            onChange={set('promoted')}
          />
        </>
      )}
      <div className="stack tight">
        <Select
          label={t('unplayed')}
          options={UNPLAYED_RULES}
          value={value.unplayed}
          labelOf={t}
          onChange={set('unplayed')}
        />
        <p className="muted small">{t(`rule-${value.unplayed}`)}</p>
      </div>
    </>
  );
}
