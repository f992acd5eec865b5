-- CreateTable
CREATE TABLE "audits" (
    "match" INTEGER NOT NULL,
    "audited_at" TIMESTAMPTZ(3) NOT NULL,
    "verdict" TEXT NOT NULL,
    "code" TEXT,
    "text" TEXT,
    "subject" TEXT,
    "game" INTEGER,
    "seq" INTEGER,
    "expected" TEXT,
    "actual" TEXT,
    "entries" INTEGER,
    "digest" TEXT,

    CONSTRAINT "audits_pkey" PRIMARY KEY ("match")
);

-- CreateTable
CREATE TABLE "dice_tallies" (
    "match" INTEGER NOT NULL,
    "seat" TEXT NOT NULL,
    "outcomes" INTEGER[],
    "streaks" INTEGER[],
    "expected_streaks" DOUBLE PRECISION[],
    "uploads" INTEGER NOT NULL,

    CONSTRAINT "dice_tallies_pkey" PRIMARY KEY ("match","seat")
);

-- CreateTable
CREATE TABLE "suspects" (
    "match" INTEGER NOT NULL,
    "game" INTEGER NOT NULL,
    "seat" TEXT NOT NULL,
    "p_value" DOUBLE PRECISION NOT NULL,
    "loading" TEXT NOT NULL,
    "throws" INTEGER NOT NULL,

    CONSTRAINT "suspects_pkey" PRIMARY KEY ("match","game","seat")
);

-- CreateTable
CREATE TABLE "access_log" (
    "id" SERIAL NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "admin" TEXT NOT NULL,
    "address" TEXT NOT NULL,
    "action" TEXT NOT NULL,
    "detail" TEXT NOT NULL,

    CONSTRAINT "access_log_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "audits_verdict_match_idx" ON "audits"("verdict", "match");

-- What follows has no form in schema.prisma. A restore drops tables but not functions, hence OR REPLACE.

-- A name as it is searched for. Under the C locale lower() knows ASCII only, so Russian is spelled out.
CREATE OR REPLACE FUNCTION name_key(name text) RETURNS text LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
  SELECT translate(lower(name), 'АБВГДЕЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯЁё', 'абвгдежзийклмнопрстуфхцчшщъыьэюяее')
$$;

CREATE INDEX "matches_white_name_key_idx" ON "matches"((name_key("white_name") COLLATE "C"), "number");
CREATE INDEX "matches_black_name_key_idx" ON "matches"((name_key("black_name") COLLATE "C"), "number");

CREATE OR REPLACE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE EXCEPTION '% is append-only', TG_TABLE_NAME;
END
$$;

CREATE TRIGGER "access_log_is_append_only" BEFORE UPDATE OR DELETE OR TRUNCATE ON "access_log"
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();
