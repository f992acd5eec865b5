import { frozenOffsets, type SchemeName, schemeOf, startPlaces } from '../../game/dice/index.js';
import { bySeat, SEATS } from '../../game/rules/index.js';
import { IMPROBABLE_BELOW, improbability } from '../../game/stats/improbability.js';
import type { Fault, Findings, GameFindings } from '../findings.js';
import {
  asSentence,
  type CodeOf,
  inEnglish,
  isCodeOf,
  type Message,
  message,
  type Wording,
} from './messages.js';
import type { Claim, Failure, GameReport, Report, Verdict } from './report.js';
import { rollsOf } from './rolls.js';

const CLAIMS: readonly CodeOf<'claim'>[] = [
  'held',
  'archive',
  'commitments',
  'offsets',
  'throws',
  'moves',
  'white-acts',
  'black-acts',
  'score',
  'signature',
  'log',
  'public-log',
];

const BROKEN_CLAIM: Record<CodeOf<'failure'>, CodeOf<'claim'>> = {
  'malformed-event': 'signature',
  'broken-chain': 'signature',
  'histories-differ': 'signature',
  'wrong-head': 'signature',
  'false-signature': 'signature',
  'foreign-key': 'signature',
  alarm: 'signature',
  'forged-act': 'moves',
  'wrong-terms': 'score',
  'wrong-scheme': 'commitments',
  'wrong-commitment': 'commitments',
  'wrong-archive': 'archive',
  'unsafe-archive': 'archive',
  'wrong-password': 'archive',
  'wrong-offsets': 'offsets',
  'wrong-throw': 'throws',
  'out-of-order': 'throws',
  'no-rolls': 'throws',
  'unreadable-line': 'throws',
  'illegal-move': 'moves',
  'wrong-score': 'score',
  'cut-short': 'score',
  'log-differs': 'log',
};

const phraseIn = (wording: Wording | undefined): Message<'phrase'> | null =>
  typeof wording === 'object' ? wording : null;

function failureOf(fault: Fault): Failure {
  const { code, file, expected, actual, reason } = fault;
  const { otherFile = null, game = null, seq = null, line = null, roll = null, signed = false } = fault;
  const where = { file, otherFile, game, seq, line, roll };
  return {
    ...message('failure', code),
    claim: fault.claim ?? BROKEN_CLAIM[code],
    detail: fault.detail ?? (reason ? asSentence(reason) : null),
    ...where,
    expected: inEnglish(expected),
    actual: inEnglish(actual),
    phrases: { detail: phraseIn(reason), expected: phraseIn(expected), actual: phraseIn(actual) },
    signed,
  };
}

function claimsOf({ story, checked }: GameFindings, failure: Failure | null): Claim[] {
  return CLAIMS.flatMap((code): Claim[] => {
    if (failure?.game === story.game && failure.claim === code)
      return [{ ...message('claim', code), status: 'fails' }];
    if (checked[code] === undefined) return [];
    // A log is read only as far as its first difference.
    const isUnread = code === 'log' && failure !== null && story.game >= (failure.game ?? 0);
    return [{ ...message('claim', code), status: checked[code] && !isUnread ? 'holds' : 'unchecked' }];
  });
}

function gameReport(findings: GameFindings, failure: Failure | null): GameReport {
  const { story, secrets, seeded = null } = findings;
  const offsets = frozenOffsets(story.dice);
  return {
    game: story.game,
    gameId: story.gameId || null,
    variant: story.table.variant,
    scoreBefore: story.scoreBefore,
    end: story.end,
    claims: claimsOf(findings, failure),
    sequences: bySeat((seat) => secrets.sequences?.[seat] ?? null),
    fileKeys: schemeOf(story.dice.scheme).locksSequences ? bySeat((seat) => story.keys[seat] ?? null) : null,
    offsets,
    starts: offsets && startPlaces(offsets),
    seeded,
    rolls: rollsOf(findings),
  };
}

function warningsOf({ story: { game, end, dice }, secrets }: GameFindings): Message<'warning'>[] {
  const offsets = frozenOffsets(dice);
  const loaded = SEATS.flatMap((seat) => {
    const sequence = schemeOf(dice.scheme).isLoadable ? secrets.sequences?.[seat] : undefined;
    const { pValue = 1, loading = '' } = sequence
      ? improbability(sequence, offsets ? startPlaces(offsets)[seat] : 1)
      : {};
    if (pValue >= IMPROBABLE_BELOW) return [];
    return [
      message('warning', 'improbable-sequence', {
        game,
        seat,
        pValue: Number(pValue.toPrecision(2)),
        loading,
      }),
    ];
  });
  return end === 'annulled' ? [...loaded, message('warning', 'annulled', { game })] : loaded;
}

function summaryCode(verdict: Verdict, scheme: SchemeName | null): CodeOf<'summary'> {
  if (verdict === 'failed') return 'failed';
  // A scheme may have a sentence of its own for a verdict.
  const own = `${verdict}-${scheme}`;
  return isCodeOf('summary', own) ? own : 'consistent';
}

/** A failure dominates, and missing evidence never passes. */
export function reportOf(findings: Findings, files: Report['files']): Report {
  const { scheme, match, keys, games, fault, missing, abortReason } = findings;
  const failure = fault ? failureOf(fault) : null;
  const unlessFailed = missing.length > 0 ? 'consistent' : 'proved';
  const verdict = failure ? 'failed' : unlessFailed;
  const aborted = abortReason === null ? [] : [message('warning', 'aborted', { reason: abortReason })];
  return {
    version: 1,
    verdict,
    summary: message('summary', summaryCode(verdict, scheme)),
    limits: scheme && message('limits', scheme),
    scheme,
    match,
    failure,
    missing: failure ? [] : missing,
    warnings: [...games.flatMap(warningsOf), ...findings.warnings, ...aborted],
    keys,
    publicLog: findings.publicLog ?? null,
    files,
    games: games.map((game) => gameReport(game, failure)),
  };
}
