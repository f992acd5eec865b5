// What the verifier cannot see, because it is in the database and not in the files.
import { stringify } from 'safe-stable-stringify';
import type { MatchState } from '../../match/index.js';
import { isMilestone } from '../../record/head.js';
import { progressOf } from '../../server/authority/draft.js';
import { nativeSha256 } from '../../server/keys/secrets.js';
import { finding, rowPlace, tablePlace } from './finding.js';
import type { Finding, StoredMatch } from './protocol.js';
import type { Dossier, Seal } from './store/dossier.js';
import { eventsOf, hasEnded, type LogRow } from './stored-log.js';

/** Positions and event numbers each count from 1 without a gap, and every row can be read. */
export function logFinding(rows: readonly LogRow[]): Finding | undefined {
  if (rows.length === 0)
    return finding('missing-row', { ...tablePlace('event 1'), seq: 1 }, 'event 1', 'no rows');
  let seq = 0;
  for (const [index, row] of rows.entries()) {
    if (row.position !== index + 1) {
      const nextEvent = rows.slice(index).find((later) => later.seq !== null);
      const gone = nextEvent && nextEvent.seq !== seq + 1 ? seq + 1 : null;
      const subject = gone === null ? `entry ${index + 1}` : `event ${gone}`;
      const place = { subject, game: rows[index - 1]?.state?.game || null, seq: gone };
      return finding('missing-row', place, `entry ${index + 1}`, `entry ${row.position}`);
    }
    if (!row.event && !row.note)
      return finding('unreadable-row', rowPlace(row), 'an event or a note', row.body);
    if (row.headText !== null && !row.head)
      return finding('unreadable-row', rowPlace(row), 'a signed head', row.headText);
    const due = row.seq === null ? null : ++seq;
    if (row.seq !== due)
      return finding('row-differs', { ...rowPlace(row), seq: due }, `event ${due}`, `event ${row.seq}`);
  }
  return undefined;
}

/** The verifier needs only the last signature. A row that has lost its own is still a changed row. */
export function signatureFinding(rows: readonly LogRow[]): Finding | undefined {
  const unsigned = rows.find(
    ({ event, state, head }) => event && state && isMilestone(event, state) && head?.seq !== event.seq,
  );
  return (
    unsigned && finding('missing-signature', rowPlace(unsigned), 'a signed head', unsigned.headText ?? 'none')
  );
}

/** A row of `games`, `sequences` or `archives`. */
type Row = readonly [subject: string, game: number, value: string];

const gameRow = (game: number, id: number): Row => [`the number of game ${game}`, game, String(id)];
const uploadRow = (game: number, seat: string): Row => [
  `the upload of ${seat} in game ${game}`,
  game,
  'a row',
];
const archiveRow = (game: number, name: string, sha256: string): Row => [
  `the archive of game ${game}`,
  game,
  `${name} with SHA-256 ${sha256}`,
];

function announcedBy({ event, state }: LogRow): Row[] {
  const game = state?.game ?? 0;
  if (event?.type === 'game-opened') return [gameRow(game, event.gameId)];
  if (event?.type === 'uploaded') return [uploadRow(game, event.seat)];
  return event?.type === 'archive-sealed' ? [archiveRow(game, event.name, event.sha256)] : [];
}

/** The other tables against the events, which must have passed the verifier. */
export function tablesFinding(
  { games, sequences, archives }: Dossier,
  rows: readonly LogRow[],
): Finding | undefined {
  const announced = rows.flatMap(announcedBy);
  const stored = [
    ...games.map(({ game, id }) => gameRow(game, id)),
    ...sequences.map(({ game, seat }) => uploadRow(game, seat)),
    ...archives.map(({ game, name, base64 }) =>
      archiveRow(game, name, nativeSha256(Buffer.from(base64, 'base64'))),
    ),
  ];
  for (const [subject, game, expected] of announced) {
    const actual = stored.find(([other]) => other === subject)?.[2];
    if (actual === expected) continue;
    return finding(
      actual ? 'row-differs' : 'missing-row',
      tablePlace(subject, game),
      expected,
      actual ?? 'none',
    );
  }
  const extra = hasEnded(rows) && stored.find(([subject]) => !announced.some(([other]) => other === subject));
  return extra ? finding('extra-row', tablePlace(extra[0], extra[1]), 'none', extra[2]) : undefined;
}

function summaryOf(state: MatchState, createdAt: number): Partial<StoredMatch> {
  const { id, number, variant, length, cube, dice, listed, clock } = state.terms;
  const fixed = {
    ...{ id, number, variant, length, cube, dice, listed, clock: clock?.preset },
    createdAt: new Date(createdAt).toISOString(),
    white: state.white,
    ...(state.black && { black: state.black }),
  };
  // While a match runs, the row may be ahead of the log as it was read.
  if (state.stage !== 'ended') return fixed;
  const { winner, endReason, endedAt } = progressOf(state, null);
  const ending = { winner, endReason, endedAt: endedAt?.toISOString() };
  return { ...fixed, ...ending, state: 'ended', black: state.black, score: state.score.points };
}

/** The row in `matches` against the events, which must have passed the verifier. */
export function summaryFinding({ match, wasEnded }: Dossier, rows: readonly LogRow[]): Finding | undefined {
  const state = rows.at(-1)?.state;
  const [first] = eventsOf(rows);
  if (!match || !state || !first) return undefined;
  if (wasEnded && state.stage !== 'ended') {
    const place = { subject: `event ${state.seq + 1}`, game: state.game || null, seq: state.seq + 1 };
    return finding(
      'missing-row',
      place,
      'events up to the end of the match',
      `none after event ${state.seq}`,
    );
  }
  const stored: Record<string, unknown> = match;
  for (const [name, value] of Object.entries(summaryOf(state, first.at))) {
    const [expected, actual] = [stringify(value), stringify(stored[name])];
    if (expected === actual) continue;
    return finding('row-differs', tablePlace(`"${name}" in the match's summary`), `${expected}`, `${actual}`);
  }
  return undefined;
}

/** Covers what no signature does: notes, and a history that the server was led to sign a second time. */
export function sealOf({ sequences }: Dossier, rows: readonly LogRow[]): Seal {
  const entries = rows.map(({ seq, body, headText }) => [seq, body, headText]);
  const uploads = sequences.map(({ sha256 }) => sha256).sort();
  return { entries: rows.length, digest: `v1:${nativeSha256(JSON.stringify([entries, uploads]))}` };
}

/** Notes may be added after a match has ended, so only the rows that were there are compared. */
export function sealFinding(dossier: Dossier, rows: readonly LogRow[]): Finding | undefined {
  const { seal } = dossier;
  if (!seal) return undefined;
  const now = sealOf(dossier, rows.slice(0, seal.entries));
  if (now.digest === seal.digest) return undefined;
  const describe = ({ entries, digest }: Seal): string => `${entries} entries with the digest ${digest}`;
  return finding('changed-since-audit', tablePlace("the match's rows"), describe(seal), describe(now));
}
