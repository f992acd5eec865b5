import { stringify } from 'safe-stable-stringify';
import { fold, seatedPlayer, winnerAtStake } from '../../../match/index.js';
import type { ChainedEvent } from '../../../protocol/index.js';
import { checkInclusion, inclusionSchema } from '../../../record/public-log/inclusion.js';
import { bySeat, rulesOf } from '../../../rules/index.js';
import { InputError, type InputFile, verify } from '../../../verify/index.js';
import { forfeit } from '../../pairings/attendance.js';
import type { EventOf } from '../rules/events.js';
import { makeOccasion } from '../rules/occasion.js';
import { entrantOf, lengthIn, type Tournament } from '../rules/state.js';
import { Failed } from './findings.js';
import { readJson, type Shelf } from './shelf.js';

export interface CheckedMatch {
  /** It takes a player's receipt, which anybody may add to the match's folder. */
  readonly isProved: boolean;
  /** Whether nothing else is missing. */
  readonly isWhole: boolean;
  readonly keys: readonly string[];
  /** The key of the public log that holds it. */
  readonly logKey: string | undefined;
}

function requireSame(code: 'other-match' | 'other-result', expected: object, actual: object): void {
  const [wanted, found] = [stringify(expected), stringify(actual)];
  if (wanted !== found) throw new Failed(code, `The tournament has ${wanted}. The match has ${found}.`);
}

function compare(
  state: Tournament,
  called: EventOf<'called'>,
  decided: EventOf<'decided'>,
  events: readonly ChainedEvent[],
): void {
  const { variant, dice, clock, rated } = state.terms;
  const [first, played] = [events[0], fold(events)];
  const { terms, outcome, score } = played;
  const players = bySeat((seat) => {
    const { name, bot, member } = entrantOf(state, called[seat]);
    return { name, bot, member };
  });
  requireSame(
    'other-match',
    {
      ...players,
      id: decided.match,
      occasion: makeOccasion(state.created.id, called.seq),
      variant,
      dice,
      clock,
      rated,
      length: lengthIn(state.terms, called.fixture),
      cube: rulesOf(variant).cubeByDefault,
    },
    {
      ...bySeat((seat) => seatedPlayer(played, seat)),
      ...{ id: terms.id, occasion: first?.type === 'match-created' && first.occasion, rated: played.rated },
      ...{
        variant: terms.variant,
        dice: terms.dice,
        clock: terms.clock?.preset,
        length: terms.length,
        cube: terms.cube,
      },
    },
  );
  if (!outcome || played.stage !== 'ended') throw new Failed('other-result', 'The match has no end.');
  const winner = winnerAtStake(fold(events.slice(0, -1)), outcome);
  const { reason } = outcome.reason === 'cancelled' ? forfeit(winner ? [winner] : []) : outcome;
  const nameOf = (entrant: number | null): string | null =>
    entrant === null ? null : entrantOf(state, entrant).name;
  requireSame(
    'other-result',
    { winner: nameOf(decided.winner), how: decided.how, score: decided.score },
    { winner: nameOf(winner && called[winner]), how: reason, score: score.points },
  );
}

/** Verifies a match by itself, and holds it to the call that it answers and the result that it is said to have. */
export async function checkMatch(
  shelf: Shelf,
  state: Tournament,
  decided: EventOf<'decided'>,
  pinnedKeys: readonly string[],
): Promise<CheckedMatch> {
  const called = state.calls.get(decided.fixture)?.called;
  const folder = `matches/${decided.match}/`;
  const [record, proof] = [`${folder}record.json`, `${folder}inclusion.json`];
  const paths = shelf.paths.filter((path) => path.startsWith(folder));
  if (!called || !paths.includes(record)) throw new Failed('missing-match', record);
  const files: InputFile[] = [];
  for (const name of paths.filter((path) => path !== proof && /\/[^./][^/]*\.(json|zip)$/.test(path)))
    files.push({ name, bytes: await shelf.read(name) });
  const report = await verify({ files, pinnedKeys });
  if (report.failure) throw new Failed('failed-match', `${record}: ${report.failure.text}`);
  const { events } = await readJson<{ events: ChainedEvent[] }>(shelf, record);
  compare(state, called, decided, events);

  const inclusion = paths.includes(proof)
    ? inclusionSchema.safeParse(await readJson(shelf, proof))
    : undefined;
  if (inclusion?.error)
    throw new InputError('malformed', { file: proof, cause: 'it is no proof from a public log' });
  if (inclusion && !(await checkInclusion(inclusion.data, events)))
    throw new Failed('false-inclusion', proof);
  return {
    isProved: report.verdict === 'proved',
    isWhole: report.missing.every(({ code }) => code === 'receipt' || code === 'throws'),
    keys: report.keys.map(({ id }) => id),
    logKey: inclusion?.data.key,
  };
}
