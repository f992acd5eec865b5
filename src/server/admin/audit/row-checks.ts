// What the verifier cannot see, because it is in the database and not in the files.
import { stringify } from 'safe-stable-stringify';
import type { Finding, StoredMatch } from '../../../api/audit.js';
import { type Phrase, phrase, say } from '../../../api/audit-wording/phrase.js';
import { sha256Hex } from '../../../game/dice/index.js';
import { type MatchState, seatedPlayer } from '../../../game/match/index.js';
import { isMilestone } from '../../../game/record/head.js';
import { eventPlace, finding, type Place, rowPlace, tablePlace } from './finding.js';
import type { MatchRows, RowsDigest } from './store/match-rows.js';
import { archivesOf, eventsOf, hasEnded, type LogRow } from './stored-log.js';

/** Positions and event numbers each count from 1 without a gap, and every row can be read. */
export function logFinding(rows: readonly LogRow[]): Finding | undefined {
  if (rows.length === 0) return finding('missing-row', eventPlace(1));
  let seq = 0;
  for (const [index, row] of rows.entries()) {
    if (row.position !== index + 1) {
      const nextEvent = rows.slice(index).find((later) => later.seq !== null);
      const game = rows[index - 1]?.state?.game || null;
      const isEvent = nextEvent && nextEvent.seq !== seq + 1;
      const place = isEvent
        ? eventPlace(seq + 1, game)
        : tablePlace(phrase('at-entry', { position: index + 1 }), game);
      return finding('missing-row', place, `position=${index + 1}`, `position=${row.position}`);
    }
    if (!row.event && !row.note) return finding('unreadable-row', rowPlace(row), '', row.body);
    if (row.headText !== null && !row.head) return finding('unreadable-row', rowPlace(row), '', row.headText);
    const due = row.seq === null ? null : ++seq;
    if (row.seq !== due)
      return finding('row-differs', { ...rowPlace(row), seq: due }, `seq=${due}`, `seq=${row.seq}`);
  }
  return undefined;
}

/** The verifier needs only the last signature. A row that has lost its own is still a changed row. */
export function signatureFinding(rows: readonly LogRow[]): Finding | undefined {
  const unsigned = rows.find(
    ({ event, state, head }) => event && state && isMilestone(event, state) && head?.seq !== event.seq,
  );
  return unsigned && finding('missing-signature', rowPlace(unsigned), '', unsigned.headText ?? '');
}

/** A row of `games`, `sequences` or `archives`. */
interface Row {
  readonly subject: string;
  readonly place: Place;
  readonly value: string;
}

function rowOf(where: Phrase, game: number, value: string): Row {
  return { subject: say(where), place: tablePlace(where, game), value };
}

const gameRow = (game: number, id: number): Row =>
  rowOf(phrase('at-game-number', { game }), game, String(id));
const uploadRow = (game: number, seat: string): Row => rowOf(phrase('at-upload', { game, seat }), game, '');
const archiveRow = (game: number, name: string, sha256: string): Row =>
  rowOf(phrase('at-archive', { game }), game, `${name}, SHA-256 ${sha256}`);

function announcedBy({ event, state }: LogRow): Row[] {
  const game = state?.game ?? 0;
  if (event?.type === 'game-opened') return [gameRow(game, event.gameId)];
  if (event?.type === 'uploaded') return [uploadRow(game, event.seat)];
  return event?.type === 'archive-sealed' ? [archiveRow(game, event.name, event.sha256)] : [];
}

/** The other tables against the events, which must have passed the verifier. */
export function tablesFinding(stored: MatchRows, rows: readonly LogRow[]): Finding | undefined {
  const announced = rows.flatMap(announcedBy);
  const kept = [
    ...stored.games.map(({ game, id }) => gameRow(game, id)),
    ...stored.sequences.map(({ game, seat }) => uploadRow(game, seat)),
    ...archivesOf(stored).map(({ game, name, bytes }) => archiveRow(game, name, sha256Hex(bytes))),
  ];
  for (const { subject, place, value: expected } of announced) {
    const actual = kept.find((row) => row.subject === subject)?.value;
    if (actual !== expected)
      return finding(actual === undefined ? 'missing-row' : 'row-differs', place, expected, actual);
  }
  const extra =
    hasEnded(rows) && kept.find(({ subject }) => !announced.some((row) => row.subject === subject));
  return extra ? finding('extra-row', extra.place, '', extra.value) : undefined;
}

function summaryOf(state: MatchState, createdAt: number, match: StoredMatch): Partial<StoredMatch> {
  const { id, number, variant, length, cube, dice, listed, clock } = state.terms;
  const fixed = {
    ...{ id, number, variant, length, cube, dice, listed, clock: clock?.preset },
    createdAt: new Date(createdAt).toISOString(),
    rated: state.rated,
    white: seatedPlayer(state, 'white'),
    ...(state.black && { black: seatedPlayer(state, 'black') }),
  };
  // While a match runs, the row may be ahead of the log as it was read.
  if (state.stage !== 'ended') return fixed;
  // The row of a match from before version 0.4 may say `cancelled` where the result is a walkover.
  const result = match.endReason === 'cancelled' ? state.outcome : state.result;
  return {
    ...fixed,
    winner: result?.winner ?? null,
    endReason: result?.reason ?? null,
    endedAt: new Date(state.at).toISOString(),
    state: 'ended',
    black: seatedPlayer(state, 'black'),
    score: state.score.points,
  };
}

/** The row in `matches` against the events, which must have passed the verifier. */
export function summaryFinding({ match, wasEnded }: MatchRows, rows: readonly LogRow[]): Finding | undefined {
  const state = rows.at(-1)?.state;
  const [first] = eventsOf(rows);
  if (!match || !state || !first) return undefined;
  if (wasEnded && state.stage !== 'ended') {
    const place = eventPlace(state.seq + 1, state.game || null);
    return finding('missing-row', place);
  }
  const stored: Record<string, unknown> = match;
  for (const [name, value] of Object.entries(summaryOf(state, first.at, match))) {
    const [expected, actual] = [stringify(value), stringify(stored[name])];
    if (expected === actual) continue;
    return finding(
      'row-differs',
      tablePlace(phrase('at-summary', { field: name })),
      `${expected}`,
      `${actual}`,
    );
  }
  return undefined;
}

/** A history that was rewritten whole, with the real key, passes every other check. */
export function leafFinding({ leaf }: MatchRows, rows: readonly LogRow[]): Finding | undefined {
  const last = eventsOf(rows).at(-1);
  if (!leaf || (leaf.seq === last?.seq && leaf.hash === last.hash)) return undefined;
  const actual = last ? `seq=${last.seq}, ${last.hash}` : '';
  const place = tablePlace(phrase('at-leaf', { index: leaf.index }));
  return finding(last ? 'not-as-logged' : 'logged-and-gone', place, `seq=${leaf.seq}, ${leaf.hash}`, actual);
}

/** Covers what no signature does: notes, and a history that the server was led to sign a second time. */
export function digestOf({ sequences }: MatchRows, rows: readonly LogRow[]): RowsDigest {
  const entries = rows.map(({ seq, body, headText }) => [seq, body, headText]);
  const uploads = sequences.map(({ sha256 }) => sha256).sort();
  return { entries: rows.length, digest: `v1:${sha256Hex(JSON.stringify([entries, uploads]))}` };
}

/** Notes may be added after a match has ended, so only the rows that were there are compared. */
export function digestFinding(stored: MatchRows, rows: readonly LogRow[]): Finding | undefined {
  const { passed } = stored;
  // No player can send an empty line: its author has deleted their account, and the digest cannot be had again.
  const isErased = rows.some(({ note }) => note?.type === 'chat' && note.text === '');
  if (!passed || isErased) return undefined;
  const now = digestOf(stored, rows.slice(0, passed.entries));
  if (now.digest === passed.digest) return undefined;
  const describe = ({ entries, digest }: RowsDigest): string => `entries=${entries}, ${digest}`;
  return finding('changed-since-audit', tablePlace(phrase('at-rows')), describe(passed), describe(now));
}
