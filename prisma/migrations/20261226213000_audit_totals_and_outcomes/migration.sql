-- AlterTable
ALTER TABLE "audits" ADD COLUMN     "place" JSONB;

-- CreateTable
CREATE TABLE "dice_totals" (
    "span" INTEGER NOT NULL,
    "first" INTEGER NOT NULL,
    "matches" INTEGER NOT NULL,
    "uploads" INTEGER NOT NULL,
    "outcomes" DOUBLE PRECISION[],
    "streaks" DOUBLE PRECISION[],
    "expected_streaks" DOUBLE PRECISION[],

    CONSTRAINT "dice_totals_pkey" PRIMARY KEY ("span","first")
);

-- CreateTable
CREATE TABLE "access_outcomes" (
    "access" INTEGER NOT NULL,
    "outcome" TEXT NOT NULL,
    "match" INTEGER,

    CONSTRAINT "access_outcomes_pkey" PRIMARY KEY ("access")
);

-- CreateIndex
CREATE INDEX "suspects_p_value_idx" ON "suspects"("p_value");

-- What follows has no form in schema.prisma. A restore drops tables but not functions, hence OR REPLACE.

CREATE TRIGGER "access_outcomes_is_append_only" BEFORE UPDATE OR DELETE OR TRUNCATE ON "access_outcomes"
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

-- Makes afresh every total that one of these match numbers falls in, each from at most 64 narrower ones.
CREATE OR REPLACE FUNCTION recount_dice(numbers int[]) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  width int;
  starts int[];
BEGIN
  PERFORM pg_advisory_xact_lock(72707371);
  FOREACH width IN ARRAY '{64, 4096, 262144}'::int[] LOOP
    starts := ARRAY(SELECT DISTINCT number / width * width FROM unnest(numbers) AS number);
    DELETE FROM dice_totals WHERE span = width AND first = ANY(starts);
    INSERT INTO dice_totals
    SELECT width, start, sum(matches), sum(uploads),
      ARRAY[sum(o[1]), sum(o[2]), sum(o[3]), sum(o[4]), sum(o[5]), sum(o[6]), sum(o[7]), sum(o[8]), sum(o[9]),
        sum(o[10]), sum(o[11]), sum(o[12]), sum(o[13]), sum(o[14]), sum(o[15]), sum(o[16]), sum(o[17]), sum(o[18]),
        sum(o[19]), sum(o[20]), sum(o[21]), sum(o[22]), sum(o[23]), sum(o[24]), sum(o[25]), sum(o[26]), sum(o[27]),
        sum(o[28]), sum(o[29]), sum(o[30]), sum(o[31]), sum(o[32]), sum(o[33]), sum(o[34]), sum(o[35]), sum(o[36])],
      ARRAY[sum(s[1]), sum(s[2]), sum(s[3]), sum(s[4]), sum(s[5])],
      ARRAY[sum(e[1]), sum(e[2]), sum(e[3]), sum(e[4]), sum(e[5])]
    FROM unnest(starts) AS start, LATERAL (
      SELECT (seat = 'white')::int, uploads, outcomes::float8[], streaks::float8[], expected_streaks
      FROM dice_tallies WHERE width = 64 AND match BETWEEN start AND start + (width - 1)
      UNION ALL
      SELECT matches, uploads, outcomes, streaks, expected_streaks
      FROM dice_totals WHERE span = width / 64 AND first BETWEEN start AND start + (width - 1)
      OFFSET 0
    ) AS parts(matches, uploads, o, s, e)
    GROUP BY start;
  END LOOP;
END
$$;

DELETE FROM "dice_tallies" WHERE "match" IN (SELECT "match" FROM "audits" WHERE "verdict" = 'failed');
DELETE FROM "suspects" WHERE "match" IN (SELECT "match" FROM "audits" WHERE "verdict" = 'failed');
SELECT recount_dice(ARRAY(SELECT "match" FROM "dice_tallies"));

-- A name as it is searched for, now without accents too. Letters that have no decomposition are spelled out.
CREATE OR REPLACE FUNCTION name_key(name text) RETURNS text LANGUAGE sql IMMUTABLE PARALLEL SAFE
COST 1000 SET search_path = pg_catalog AS $$
  SELECT translate(
    lower(regexp_replace(normalize(name, NFKD), '[\u0300-\u036f]', '', 'g')),
    'АБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯІЄҐØøŁłĐđıƏə',
    'абвгдежзиклмнопрстуфхцчшщъыьэюяієґoollddiee')
$$;
REINDEX INDEX "matches_white_name_key_idx";
REINDEX INDEX "matches_black_name_key_idx";

-- Null for a name of punctuation alone.
CREATE OR REPLACE FUNCTION name_words(key text) RETURNS text[] LANGUAGE sql IMMUTABLE PARALLEL SAFE
COST 1000 SET search_path = pg_catalog AS $$
  SELECT nullif(array_remove(regexp_split_to_array(key, '[ -/:-@[-`{-~‐-‟«»]+'), ''), '{}')
$$;
CREATE INDEX "matches_white_name_words_idx" ON "matches" USING gin (name_words(name_key("white_name")));
CREATE INDEX "matches_black_name_words_idx" ON "matches" USING gin (name_words(name_key("black_name")));
