import type { Audit } from '../../../../api/audit.js';
import type { DiceCounts } from '../../../../game/stats/index.js';
import { type DiceTally, Prisma, type Suspect } from '../../../db/generated/client.js';
import type { RowsDigest } from './match-rows.js';
import type { Query } from './sql.js';

export type Tally = Pick<DiceTally, 'match' | 'seat' | 'uploads'> & DiceCounts;

export interface AuditResult {
  readonly match: number;
  readonly audit: Audit;
  /** These three are only for a finished match that passed. */
  readonly passed: RowsDigest | null;
  readonly tallies: readonly Tally[];
  readonly suspects: readonly Suspect[];
}

const given = (rows: readonly object[]): Prisma.Sql =>
  Prisma.sql`json_to_recordset(${JSON.stringify(rows)}::json)`;
const numbersOf = (results: readonly AuditResult[]): number[] => results.map(({ match }) => match);

/**
 * A match that fails leaves the dice statistics. It keeps its earlier digest, so that a changed match goes
 * on failing until it is put right.
 */
export async function saveResults(query: Query, results: readonly AuditResult[]): Promise<void> {
  if (results.length === 0) return;
  const final = results.filter(({ audit, passed }) => passed !== null || audit.finding !== null);
  const audits = final.map(({ match, audit: { verdict, at, finding }, passed }) => ({
    ...{ match, verdict, at },
    ...finding,
    ...passed,
  }));
  const running = numbersOf(results.filter((result) => !final.includes(result)));
  const failed = numbersOf(results.filter(({ audit }) => audit.finding));
  await query`
    WITH mended AS (DELETE FROM audits WHERE match = ANY(${running}::int[]) AND digest IS NULL),
    untallied AS (DELETE FROM dice_tallies WHERE match = ANY(${failed}::int[])),
    unsuspected AS (DELETE FROM suspects WHERE match = ANY(${failed}::int[])),
    tallied AS (
      INSERT INTO dice_tallies (match, seat, outcomes, streaks, expected_streaks, uploads)
      SELECT * FROM ${given(results.flatMap(({ tallies }) => tallies))}
        AS given(match int, seat text, outcomes int[], streaks int[], "expectedStreaks" float8[], uploads int)
      ON CONFLICT (match, seat) DO UPDATE SET outcomes = excluded.outcomes, streaks = excluded.streaks,
        expected_streaks = excluded.expected_streaks, uploads = excluded.uploads
      WHERE dice_tallies IS DISTINCT FROM excluded
    ), suspected AS (
      INSERT INTO suspects (match, game, seat, p_value, loading, throws)
      SELECT * FROM ${given(results.flatMap(({ suspects }) => suspects))}
        AS given(match int, game int, seat text, "pValue" float8, loading text, throws int)
      ON CONFLICT (match, game, seat) DO UPDATE
      SET p_value = excluded.p_value, loading = excluded.loading, throws = excluded.throws
    )
    INSERT INTO audits
      (match, audited_at, verdict, code, text, subject, place, game, seq, expected, actual, entries, digest)
    SELECT * FROM ${given(audits)} AS given(match int, at timestamptz, verdict text, code text, text text,
      subject text, place jsonb, game int, seq int, expected text, actual text, entries int, digest text)
    ON CONFLICT (match) DO UPDATE SET audited_at = excluded.audited_at, verdict = excluded.verdict,
      code = excluded.code, text = excluded.text, subject = excluded.subject, place = excluded.place,
      game = excluded.game, seq = excluded.seq, expected = excluded.expected, actual = excluded.actual,
      entries = coalesce(excluded.entries, audits.entries), digest = coalesce(excluded.digest, audits.digest)`;
  if (final.length > 0) await query`SELECT FROM recount_dice(${numbersOf(final)}::int[])`;
}

/** Those that have not passed an audit since they ended. */
export async function unauditedAmong(query: Query, numbers: readonly number[]): Promise<number[]> {
  const passed = await query<{ match: number }[]>`
    SELECT match FROM audits WHERE match = ANY(${numbers}::int[]) AND digest IS NOT NULL`;
  return numbers.filter((number) => !passed.some(({ match }) => match === number));
}
