import { SEATS } from '../../../rules/index.js';
import { type DiceCounts, NO_DICE } from '../../../stats/index.js';
import { type DiceTally, Prisma, type PrismaClient, type Suspect } from '../../../store/generated/client.js';
import type { Audit, ImprobableUpload } from '../protocol.js';
import type { Seal } from './dossier.js';
import { isNamed } from './search.js';

const { sql, raw, join } = Prisma;

export type Tally = Pick<DiceTally, 'match' | 'seat' | 'uploads'> & DiceCounts;

export interface AuditResult {
  readonly match: number;
  readonly audit: Audit;
  /** These three are only for a finished match that passed. */
  readonly seal: Seal | null;
  readonly tallies: readonly Tally[];
  readonly suspects: readonly Suspect[];
}

/** A failure keeps the earlier seal, so that a changed match goes on failing until it is put right. */
export async function saveResults(prisma: PrismaClient, results: readonly AuditResult[]): Promise<void> {
  const isFinal = ({ audit, seal }: AuditResult): boolean => seal !== null || audit.finding !== null;
  const audits = results
    .filter(isFinal)
    .map(({ match, audit: { verdict, at, finding }, seal }) => ({ match, verdict, at, ...finding, ...seal }));
  const running = results.filter((result) => !isFinal(result)).map(({ match }) => match);
  const given = (rows: readonly object[]): Prisma.Sql =>
    sql`json_to_recordset(${JSON.stringify(rows)}::json)`;
  await prisma.$executeRaw`
    WITH mended AS (DELETE FROM audits WHERE match = ANY(${running}::int[]) AND digest IS NULL),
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
    INSERT INTO audits (match, audited_at, verdict, code, text, subject, game, seq, expected, actual, entries, digest)
    SELECT * FROM ${given(audits)} AS given(match int, at timestamptz, verdict text, code text, text text,
      subject text, game int, seq int, expected text, actual text, entries int, digest text)
    ON CONFLICT (match) DO UPDATE SET audited_at = excluded.audited_at, verdict = excluded.verdict,
      code = excluded.code, text = excluded.text, subject = excluded.subject, game = excluded.game,
      seq = excluded.seq, expected = excluded.expected, actual = excluded.actual,
      entries = coalesce(excluded.entries, audits.entries), digest = coalesce(excluded.digest, audits.digest)`;
}

export interface DiceSums {
  readonly matches: number;
  readonly uploads: number;
  readonly counts: DiceCounts;
  readonly suspects: readonly Omit<ImprobableUpload, 'adjustedPValue'>[];
}

function sumOf(column: string, like: readonly number[]): Prisma.Sql {
  return raw(`ARRAY[${like.map((_, index) => `coalesce(sum(${column}[${index + 1}]), 0)`)}]::float8[]`);
}

/** Adds up the dice of some matches: both seats', or one player's. */
export async function sumDice(
  prisma: PrismaClient,
  numbers: readonly number[],
  player: string | undefined,
): Promise<DiceSums> {
  const isTheirs =
    player === undefined
      ? sql`true`
      : join(
          SEATS.map((seat) => sql`seat = ${seat} AND ${isNamed(`${seat}_name`, player)}`),
          ' OR ',
        );
  const source = sql`JOIN matches ON number = match WHERE match = ANY(${numbers}::int[]) AND (${isTheirs})`;
  const [{ matches, uploads, suspects, ...counts }] = await prisma.$queryRaw<
    [Omit<DiceSums, 'counts'> & DiceCounts]
  >`SELECT count(DISTINCT match)::int AS matches, coalesce(sum(uploads), 0)::int AS uploads,
      ${sumOf('outcomes', NO_DICE.outcomes)} AS outcomes, ${sumOf('streaks', NO_DICE.streaks)} AS streaks,
      ${sumOf('expected_streaks', NO_DICE.expectedStreaks)} AS "expectedStreaks",
      (SELECT coalesce(json_agg(json_build_object('match', match, 'game', game, 'seat', seat,
          'player', CASE seat WHEN 'white' THEN white_name ELSE black_name END,
          'loading', loading, 'throws', throws, 'pValue', p_value)), '[]')
        FROM suspects ${source}) AS suspects
    FROM dice_tallies ${source}`;
  return { matches, uploads, suspects, counts };
}
