import { type ReactNode, useState } from 'react';
import type { NewTournament } from '../../api/tournaments.js';
import { shownSchemes, usualScheme } from '../../game/dice/scheme.js';
import { CLOCK_PRESETS } from '../../game/protocol/index.js';
import { LIMITS } from '../../game/protocol/limits.js';
import { FORMATS, type Terms, TOURNAMENT_LIMITS, termsSchema } from '../../game/tournament/events.js';
import { useText } from '../i18n.js';
import { lobbyText } from '../lobby/text.js';
import { schemeText } from '../schemes/text.js';
import { useDuration } from '../ui/duration.js';
import { Choice, Select, TextField, Toggle } from '../ui/fields.js';
import { Form } from '../ui/form.js';
import { useSite } from '../ui/site.js';
import { VariantChoice } from '../ui/variant-choice.js';
import { askedLeague, LeagueFields, leagueFieldsOf } from './league/league-fields.js';
import { including, numbersIn, range } from './numbers.js';
import { organiserText } from './organiser-text.js';
import { tournamentText } from './text.js';
import { toField } from './times.js';

const USUAL: Terms = {
  name: '',
  format: 'knockout',
  consolation: false,
  rounds: null,
  variant: 'backgammon',
  clock: 'standard',
  dice: 'sealed',
  lengths: [3],
  rated: false,
  listed: true,
  startsAt: null,
  roundMinutes: null,
  breakSeconds: 20,
  waitMinutes: 5,
};
const ROUNDS = [null, ...range(1, TOURNAMENT_LIMITS.swissRounds)];
const ROUND_MINUTES = [null, 15, 20, 30, 45, 60, 90, 120, 1440];
const SEEDS = [undefined, 2, 4, 8, 16, 32, TOURNAMENT_LIMITS.most];
const WAIT_MINUTES = { evening: [1, 2, 5, 10, 15, 30, 60, 1440], league: [5, 10, 15, 30, 60, 120] };
const LEAGUE_WAIT_MINUTES = 15;

interface TermsFormProps {
  readonly initial?: Partial<Terms> | undefined;
  /** The id of the league whose next season this is. */
  readonly previous?: string | undefined;
  /** More fields, above the button. */
  readonly children?: ReactNode;
  onSubmit(asked: NewTournament): Promise<unknown>;
}

/** Asks for the terms of an evening or a league. */
export function TermsForm({ initial, previous, children, onSubmit }: TermsFormProps): ReactNode {
  const [t, named] = [useText(organiserText), useText(tournamentText)];
  const [lobby, scheme] = [useText(lobbyText), useText(schemeText)];
  const duration = useDuration();
  const offered = useSite(({ schemes }) => schemes);
  const [terms, setTerms] = useState({ ...USUAL, ...initial });
  const [lengths, setLengths] = useState(terms.lengths.join(' '));
  const [start, setStart] = useState(terms.startsAt ? toField(terms.startsAt) : '');
  const [league, setLeague] = useState(() => leagueFieldsOf(terms.league));
  const set =
    <Name extends keyof Terms>(name: Name) =>
    (value: Terms[Name]): void =>
      setTerms({ ...terms, [name]: value });
  const dice = offered.includes(terms.dice) ? terms.dice : usualScheme(offered);
  const isLeague = terms.format === 'league';

  const setFormat = (format: Terms['format']): void => {
    const usualWait = format === 'league' ? LEAGUE_WAIT_MINUTES : USUAL.waitMinutes;
    const waitMinutes = isLeague === (format === 'league') ? terms.waitMinutes : usualWait;
    setTerms({ ...terms, format, waitMinutes });
  };

  const submit = async (): Promise<unknown> => {
    const points = termsSchema.shape.lengths.safeParse(numbersIn(lengths)).data;
    if (!points || (isLeague && points.length > 1))
      throw new Error(t(isLeague ? 'badLength' : 'badLengths', { most: LIMITS.matchLength }));
    const startsAt = start ? Date.parse(start) : null;
    if (startsAt !== null && startsAt <= Date.now()) throw new Error(t('badStart'));
    return onSubmit({
      ...terms,
      dice: terms.rated ? undefined : dice,
      lengths: points,
      startsAt,
      league: isLeague ? { ...askedLeague(league, startsAt), previous } : undefined,
    });
  };

  return (
    <Form action={t('create')} onSubmit={submit}>
      <TextField
        label={t('name')}
        required
        maxLength={TOURNAMENT_LIMITS.nameLength}
        value={terms.name}
        onChange={set('name')}
      />
      {!previous && (
        <Select
          label={t('format')}
          options={FORMATS}
          value={terms.format}
          labelOf={named}
          onChange={setFormat}
        />
      )}
      {terms.format === 'knockout' && (
        <Toggle label={t('consolation')} checked={terms.consolation} onChange={set('consolation')} />
      )}
      {terms.format === 'swiss' && (
        <Select
          label={t('rounds')}
          options={ROUNDS}
          value={terms.rounds}
          labelOf={(count) => (count ? String(count) : t('asNeeded'))}
          onChange={set('rounds')}
        />
      )}
      {isLeague && <LeagueFields value={league} isNextSeason={!!previous} onChange={setLeague} />}
      <VariantChoice value={terms.variant} onChange={set('variant')} />
      <TextField label={t(isLeague ? 'length' : 'lengths')} required value={lengths} onChange={setLengths} />
      <Choice
        label={lobby('clock')}
        options={CLOCK_PRESETS}
        value={terms.clock}
        labelOf={lobby}
        onChange={set('clock')}
      />
      <div>
        <Toggle label={t('rated')} checked={terms.rated} onChange={set('rated')} />
        <Toggle label={t('listed')} checked={terms.listed} onChange={set('listed')} />
      </div>
      {!terms.rated && (
        <Choice
          label={t('dice')}
          options={shownSchemes(offered)}
          value={dice}
          labelOf={scheme}
          onChange={set('dice')}
        />
      )}
      {!previous && (
        <Select
          label={t('seeding')}
          options={including(SEEDS, terms.seedsByRating)}
          value={terms.seedsByRating}
          labelOf={(count) =>
            count ? t(count === TOURNAMENT_LIMITS.most ? 'seedAll' : 'seedBest', { count }) : t('seedNone')
          }
          onChange={set('seedsByRating')}
        />
      )}
      <TextField label={t('startsAt')} type="datetime-local" value={start} onChange={setStart} />
      {!isLeague && (
        <>
          <Select
            label={t('pace')}
            options={including(ROUND_MINUTES, terms.roundMinutes)}
            value={terms.roundMinutes}
            labelOf={(minutes) => (minutes ? t('every', { time: duration(minutes * 60) }) : t('whenFree'))}
            onChange={set('roundMinutes')}
          />
          <Select
            label={t('break')}
            options={including([0, 20, 60, 180, 300], terms.breakSeconds)}
            value={terms.breakSeconds}
            labelOf={(seconds) => (seconds ? duration(seconds) : t('noBreak'))}
            onChange={set('breakSeconds')}
          />
        </>
      )}
      <Select
        label={t('wait')}
        options={including(WAIT_MINUTES[isLeague ? 'league' : 'evening'], terms.waitMinutes)}
        value={terms.waitMinutes}
        labelOf={(minutes) => duration(minutes * 60)}
        onChange={set('waitMinutes')}
      />
      {children}
    </Form>
  );
}
