import { type ReactNode, useMemo, useState } from 'react';
import type { TournamentView } from '../../../api/tournaments.js';
import {
  type ListedPlayer,
  playerIn,
  type Reading,
  ROLES,
  readList,
  SEPARATORS,
} from '../../../formats/name-list.js';
import { nameKey } from '../../../game/protocol/name-key.js';
import { TOURNAMENT_LIMITS } from '../../../game/tournament/events.js';
import { divide } from '../../../game/tournament/league.js';
import { useLanguage, useText } from '../../i18n.js';
import { describeError } from '../../ui/error-text.js';
import { Select } from '../../ui/fields.js';
import { Form } from '../../ui/form.js';
import { getJson } from '../../ui/get-json.js';
import { ErrorNotice, Notice } from '../../ui/notice.js';
import { useAction } from '../../ui/use-action.js';
import type { ViewProps } from '../parts.js';
import { post } from '../post.js';
import { divisionsIn, SEEDINGS, type Seeding, seedOrder } from './seed-order.js';
import { listText, worded } from './text.js';

const SEED_COUNTS = [TOURNAMENT_LIMITS.most, 2, 4, 8, 16, 32];

const keyOf = (name: string): string => nameKey(name) || name;

interface Row {
  readonly cells: readonly string[];
  readonly isTaken: boolean;
  readonly player?: ListedPlayer;
  readonly fault?: unknown;
  /** An earlier row has this name, or one that looks like it. */
  readonly isRepeat?: boolean;
}

function rowsOf(reading: Reading): Row[] {
  const seen = new Set<string>();
  return reading.rows.map((cells, index) => {
    if (reading.skipped.includes(index)) return { cells, isTaken: false };
    if (!reading.roles.includes('name')) return { cells, isTaken: true };
    try {
      const player = playerIn(reading, cells);
      const isRepeat = seen.has(keyOf(player.name));
      seen.add(keyOf(player.name));
      return { cells, isTaken: true, player, isRepeat };
    } catch (error) {
      return { cells, isTaken: true, fault: worded(error) };
    }
  });
}

function numbersByName({ entrants }: TournamentView): Map<string, number> {
  return new Map(entrants.filter(({ isOut }) => !isOut).map(({ name, number }) => [keyOf(name), number]));
}

/** Both requests are safe to repeat, so after a failure of either the button can be pressed again. */
async function enter(id: string, players: ListedPlayer[], seeds: ListedPlayer[]): Promise<void> {
  await post(id, 'names', { names: players.map(({ name }) => name) });
  if (seeds.length === 0) return;
  const numbers = numbersByName(await getJson(`/tournaments/${id}`));
  await post(id, 'seeds', { order: seeds.flatMap(({ name }) => numbers.get(keyOf(name)) ?? []) });
}

/** A league's terms fix the sizes of its divisions, and a list cannot change them. */
function OtherSizes({ view, players }: ViewProps & { players: ListedPlayer[] }): ReactNode {
  const t = useText(listText);
  const listed = divisionsIn(players).map(
    (name) => players.filter(({ division }) => division === name).length,
  );
  const due = divide([...players.keys()], view.terms.league).map(({ length }) => length);
  if (listed.length === 0 || listed.join() === due.join()) return null;
  return <Notice tone="warn">{t('otherSizes', { listed: listed.join(' + '), due: due.join(' + ') })}</Notice>;
}

interface ColumnsProps {
  readonly reading: Reading;
  readonly roles: Reading['roles'];
  onChange(reading: Reading): void;
}

function Columns({ reading, roles, onChange }: ColumnsProps): ReactNode {
  const t = useText(listText);
  const { rows, top, skipped } = reading;
  const sampleOf = (column: number): string =>
    rows[top]?.[column] || rows.find((row, index) => row[column] && !skipped.includes(index))?.[column] || '';
  return (
    <div className="list-columns">
      {[...reading.roles.entries()].map(
        ([column, role]) =>
          sampleOf(column) && (
            <Select
              key={column}
              label={t('column', { number: column + 1, sample: sampleOf(column).slice(0, 30) })}
              options={roles}
              value={role}
              labelOf={t}
              onChange={(chosen) => onChange({ ...reading, roles: reading.roles.with(column, chosen) })}
            />
          ),
      )}
    </div>
  );
}

interface ListPreviewProps extends ViewProps {
  readonly text: string;
  readonly likeliest: Reading;
  onBack(): void;
  onDone(): void;
}

/** Shows what was read, row by row, for the organiser to correct and confirm. */
export function ListPreview({ view, text, likeliest, onBack, onDone }: ListPreviewProps): ReactNode {
  const [t, language] = [useText(listText), useLanguage()];
  const { league } = view.terms;
  const maySeed = view.stage === 'entries';
  const offered = ROLES.filter((role) =>
    role === 'division' ? league && maySeed : role !== 'rating' || maySeed,
  );
  const usable = (one: Reading): Reading => ({
    ...one,
    roles: one.roles.map((role) => (offered.includes(role) ? role : 'ignored')),
  });
  const [reading, setReading] = useState(() => usable(likeliest));
  const [chosen, setChosen] = useState<Seeding>();
  const [count, setCount] = useState<number>(TOURNAMENT_LIMITS.most);
  const rereading = useAction();
  const rows = useMemo(() => rowsOf(reading), [reading]);
  const players = rows.flatMap(({ player, isRepeat }) => (player && !isRepeat ? player : []));
  const known = numbersByName(view);

  const { roles, skipped } = reading;
  const seedings = SEEDINGS.filter((one) => one !== 'byRating' || roles.includes('rating'));
  const implied = roles.includes('rating') ? 'byRating' : roles.includes('division') ? 'byOrder' : 'unseeded';
  const seeding = seedings.find((one) => one === chosen) ?? implied;
  const seeds = maySeed ? seedOrder(players, seeding).slice(0, count) : [];

  const toggle = (index: number): void =>
    setReading({
      ...reading,
      skipped: skipped.includes(index) ? skipped.filter((one) => one !== index) : [...skipped, index],
    });
  const reread = async (separator: Reading['separator']): Promise<void> =>
    setReading(usable(readList(text, separator)));
  const factsOf = ({ player, isRepeat }: Row): string => {
    if (!player) return '';
    if (isRepeat) return t('repeat');
    const seed = seeds.indexOf(player) + 1;
    const facts = [player.rating, player.division, seed > 0 ? t('seed', { seed }) : undefined];
    return [...facts, known.has(keyOf(player.name)) ? t('known') : undefined]
      .filter((fact) => fact !== undefined)
      .join(' · ');
  };
  const confirm = async (): Promise<void> => {
    if (!roles.includes('name')) throw new Error(t('pickColumn'));
    const faulty = rows.filter(({ fault }) => fault).length;
    if (faulty > 0) throw new Error(t('faulty', { count: faulty }));
    if (players.length === 0) throw new Error(t('noneTaken'));
    await enter(view.id, players, seeds);
    onDone();
  };

  return (
    <Form action={t('add', { count: players.length })} onSubmit={confirm}>
      <Select
        label={t('separator')}
        options={SEPARATORS}
        value={reading.separator}
        labelOf={(one) => t(`by-${one}`)}
        onChange={(one) => rereading.run(() => reread(one).catch((error) => Promise.reject(worded(error))))}
      />
      <ErrorNotice error={rereading.error} />
      {(roles.length > 1 || !roles.includes('name')) && (
        <Columns reading={reading} roles={offered} onChange={setReading} />
      )}
      {!roles.includes('name') && <Notice tone="warn">{t('pickColumn')}</Notice>}
      {maySeed && (
        <Select label={t('seeds')} options={seedings} value={seeding} labelOf={t} onChange={setChosen} />
      )}
      {seeds.length > 0 && !league && (
        <Select
          label={t('seedCount')}
          options={SEED_COUNTS}
          value={count}
          labelOf={(one) => (one === TOURNAMENT_LIMITS.most ? t('all') : String(one))}
          onChange={setCount}
        />
      )}
      {seeds.length > 0 && view.seeds.length > 0 && <Notice tone="warn">{t('replacesSeeds')}</Notice>}
      {seeds.length > 0 && league && <OtherSizes view={view} players={players} />}
      <fieldset className="list-rows">
        <legend className="label">{t('rows')}</legend>
        {[...rows.entries()].map(([index, row]) => (
          <label key={index} data-tone={row.fault ? 'bad' : undefined}>
            <input type="checkbox" checked={row.isTaken} onChange={() => toggle(index)} />
            <span>
              <bdi className={row.player ? undefined : 'muted'}>
                {row.player?.name ?? row.cells.filter(Boolean).join(' · ')}
              </bdi>{' '}
              <span className="muted small">
                {row.fault ? describeError(row.fault, language) : factsOf(row)}
              </span>
            </span>
          </label>
        ))}
      </fieldset>
      <button type="button" className="button" onClick={onBack}>
        {t('back')}
      </button>
    </Form>
  );
}
