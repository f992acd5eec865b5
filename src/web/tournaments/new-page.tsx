import { type ReactNode, useState } from 'react';
import { useLocation } from 'wouter';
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
import { sendJson } from '../ui/get-json.js';
import { PageHeading } from '../ui/page-heading.js';
import { useSite } from '../ui/site.js';
import { VariantChoice } from '../ui/variant-choice.js';
import { organiserText } from './organiser-text.js';
import { tournamentText } from './text.js';

const USUAL: Omit<Terms, 'lengths' | 'startsAt'> = {
  ...{
    name: '',
    format: 'knockout',
    consolation: false,
    rounds: null,
    variant: 'backgammon',
    clock: 'standard',
  },
  ...{ dice: 'sealed', rated: false, listed: true, roundMinutes: null, breakSeconds: 20, waitMinutes: 5 },
};
const ROUNDS = [null, ...Array.from({ length: TOURNAMENT_LIMITS.swissRounds }, (_, index) => index + 1)];
const ROUND_MINUTES = [null, 15, 20, 30, 45, 60, 90, 120, 1440];

export default function NewPage(): ReactNode {
  const [t, named] = [useText(organiserText), useText(tournamentText)];
  const [lobby, scheme] = [useText(lobbyText), useText(schemeText)];
  const duration = useDuration();
  const [, navigate] = useLocation();
  const offered = useSite(({ schemes }) => schemes);
  const [terms, setTerms] = useState(USUAL);
  const [lengths, setLengths] = useState('3');
  const [start, setStart] = useState('');
  const set =
    <Name extends keyof typeof terms>(name: Name) =>
    (value: (typeof terms)[Name]): void =>
      setTerms({ ...terms, [name]: value });
  const dice = offered.includes(terms.dice) ? terms.dice : usualScheme(offered);

  const create = async (): Promise<void> => {
    const points = termsSchema.shape.lengths.safeParse(
      lengths
        .split(/[\s,;]+/)
        .filter(Boolean)
        .map(Number),
    );
    if (points.error) throw new Error(t('badLengths', { most: LIMITS.matchLength }));
    const asked = {
      ...terms,
      dice: terms.rated ? undefined : dice,
      lengths: points.data,
      startsAt: start ? Date.parse(start) : null,
    };
    navigate(`/t/${(await sendJson<{ id: string }>('POST /tournaments', asked)).id}`);
  };

  return (
    <div className="page narrow">
      <PageHeading title={t('newTournament')} lead={named('lead')} />
      <div className="card">
        <Form action={t('create')} onSubmit={create}>
          <TextField
            label={t('name')}
            required
            maxLength={TOURNAMENT_LIMITS.nameLength}
            value={terms.name}
            onChange={set('name')}
          />
          <Choice
            label={t('format')}
            options={FORMATS}
            value={terms.format}
            labelOf={named}
            onChange={set('format')}
          />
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
          <VariantChoice value={terms.variant} onChange={set('variant')} />
          <TextField label={t('lengths')} required value={lengths} onChange={setLengths} />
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
          <TextField label={t('startsAt')} type="datetime-local" value={start} onChange={setStart} />
          <Select
            label={t('pace')}
            options={ROUND_MINUTES}
            value={terms.roundMinutes}
            labelOf={(minutes) => (minutes ? t('every', { time: duration(minutes * 60) }) : t('whenFree'))}
            onChange={set('roundMinutes')}
          />
          <Select
            label={t('break')}
            options={[0, 20, 60, 180, 300]}
            value={terms.breakSeconds}
            labelOf={(seconds) => (seconds ? duration(seconds) : t('noBreak'))}
            onChange={set('breakSeconds')}
          />
          <Select
            label={t('wait')}
            options={[1, 2, 5, 10, 15, 30, 60, 1440]}
            value={terms.waitMinutes}
            labelOf={(minutes) => duration(minutes * 60)}
            onChange={set('waitMinutes')}
          />
        </Form>
      </div>
    </div>
  );
}
