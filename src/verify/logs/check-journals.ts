import { hexToBytes } from '@noble/hashes/utils.js';
import { isRoll } from '../../formats/game-line.js';
import type { Journal } from '../../formats/journal-parser.js';
import { isPlainWord } from '../../formats/quoting.js';
import { storyOf } from '../../formats/story.js';
import { sameThrow, schemeOf, seededKey, seededRoll } from '../../game/dice/index.js';
import { addressOf, advance } from '../../game/match/index.js';
import type { EventBody } from '../../game/protocol/index.js';
import { VARIANTS } from '../../game/rules/index.js';
import { type Fault, type Findings, type GameFindings, interrupted, NO_FINDINGS } from '../findings.js';
import type { Filed } from '../input/evidence.js';
import { InputError, unreadable } from '../input/input-error.js';
import { type CodeOf, type Message, message, phrase, type Values } from '../report/messages.js';
import { damageError, unlessDamaged } from './damage.js';
import { OPEN_ENDED, openingOf, Replay } from './replay.js';

interface JournalFindings {
  readonly games: GameFindings[];
  readonly fault: Fault | undefined;
  readonly missing: Message<'missing'>[];
}

function required<Value>(
  { file, line }: Filed<Journal>,
  value: Value | undefined,
  cause: CodeOf<'phrase'>,
  values?: Values,
): Value {
  if (value !== undefined) return value;
  throw unreadable(file, cause, { line, ...values });
}

function seedProblem({ state, secrets }: Replay): Omit<Fault, 'file'> | undefined {
  const refusal = schemeOf(state.dice.scheme).secretMismatch(state.dice, secrets, addressOf(state));
  if (!refusal) return undefined;
  const { expected = '', actual = '' } = refusal;
  return { code: 'wrong-commitment', reason: phrase('other-seed'), expected, actual };
}

/** Under another text than the one that was typed, all but one roll in 36 come out differently. */
function checkText(journal: Filed<Journal>, seed: Uint8Array, text: string): void {
  const { file, textLine, entries, warnings } = journal;
  const key = seededKey(seed, text);
  const agreements = entries.flatMap((entry) => {
    const dice = entry.type === 'draw' ? entry.throws[0] : entry.type === 'turn' && entry.dice;
    return dice && entry.n !== undefined ? sameThrow(dice, seededRoll(key, entry.n)) : [];
  });
  if (2 * agreements.filter(Boolean).length > agreements.length) return;
  if (text !== '' && !isPlainWord(text)) throw new InputError('altered-text', { file, line: textLine });
  const inHeader = warnings.find(({ from }) => from < (entries[0]?.line ?? 0));
  if (inHeader) throw damageError(file, inHeader);
}

function checkJournal(journal: Filed<Journal>, game: number): JournalFindings {
  const { file, line, entries } = journal;
  const fingerprint = required(journal, journal.fingerprint, 'bad-hex', { field: 'Fingerprint' });
  const seed = required(journal, journal.seed, 'bad-hex', { field: 'Seed' });
  const text = required(journal, journal.text, 'bad-text');
  const variant = required(journal, journal.variant, 'bad-variant', { options: VARIANTS.join(', ') });

  const opening = openingOf({ variant, dice: 'seeded', ...OPEN_ENDED });
  const setup: EventBody[] = [
    { type: 'game-opened', game, gameId: 0, crawford: false },
    { type: 'seed-committed', fingerprint },
    { type: 'text-set', seat: 'white', text },
    { type: 'game-started' },
  ];
  const replay = new Replay(advance(undefined, opening), setup, { seed: hexToBytes(seed) }, false);
  const empty = { code: 'no-rolls', expected: phrase('rolls'), actual: phrase('nothing') } as const;
  const problem: Omit<Fault, 'file'> | undefined =
    seedProblem(replay) ?? replay.play(entries) ?? (entries.length === 0 ? empty : undefined);

  if (problem?.code === 'wrong-throw') checkText(journal, hexToBytes(seed), text);
  const fault = unlessDamaged(journal, problem && { line, ...problem, file, game });

  const { lines, blindFrom, secrets, end, state } = replay;
  const sees = blindFrom === undefined;
  const isOver = end !== undefined || state.table.result !== null;
  const checked = { commitments: true, throws: true, moves: sees, score: sees && isOver };
  const games = storyOf([opening, ...replay.events]).games.map((story) => {
    const findings = { story, secrets, checked, lines, blindFrom, seeded: { fingerprint, seed, text } };
    return problem ? interrupted(findings) : findings;
  });
  return {
    games,
    fault,
    missing: [
      ...(entries.some(isRoll) ? [] : [message('missing', 'throws')]),
      ...(sees ? [] : [message('missing', 'moves', { game })]),
      ...(isOver ? [] : [message('missing', 'whole-game', { game })]),
    ],
  };
}

/**
 * A journal is never `proved`: its fingerprint and its seed come in one text, and only
 * the player knows whether that fingerprint was on the board before the draw.
 */
export function checkJournals(journals: readonly Filed<Journal>[]): Findings {
  const results: JournalFindings[] = [];
  for (const journal of journals) {
    const result = checkJournal(journal, results.length + 1);
    results.push(result);
    if (result.fault) break;
  }
  return {
    ...NO_FINDINGS,
    scheme: 'seeded',
    games: results.flatMap(({ games }) => games),
    fault: results.at(-1)?.fault,
    missing: [message('missing', 'fingerprint-seen'), ...results.flatMap(({ missing }) => missing)],
  };
}
