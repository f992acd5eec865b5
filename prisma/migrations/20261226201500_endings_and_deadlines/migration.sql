-- AlterTable
ALTER TABLE "matches" ADD COLUMN     "allows_rematch" BOOLEAN NOT NULL DEFAULT true,
ADD COLUMN     "private_chat" BOOLEAN NOT NULL DEFAULT false;

-- CreateTable
CREATE TABLE "deadlines" (
    "match" INTEGER NOT NULL,
    "due_at" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "deadlines_pkey" PRIMARY KEY ("match")
);

-- CreateTable
CREATE TABLE "endings" (
    "match" INTEGER NOT NULL,
    "seq" INTEGER NOT NULL,
    "hash" TEXT NOT NULL,
    "place" INTEGER,

    CONSTRAINT "endings_pkey" PRIMARY KEY ("match")
);

-- CreateTable
CREATE TABLE "cursors" (
    "follower" TEXT NOT NULL,
    "place" INTEGER NOT NULL,
    "node" TEXT,

    CONSTRAINT "cursors_pkey" PRIMARY KEY ("follower")
);

-- CreateIndex
CREATE INDEX "deadlines_due_at_idx" ON "deadlines"("due_at");

-- CreateIndex
CREATE UNIQUE INDEX "endings_place_key" ON "endings"("place");

-- Both tables are filled from the matches that are there, so an empty database stays empty.
INSERT INTO "deadlines" ("match", "due_at")
SELECT "number", coalesce((SELECT "due_at" FROM "entries" WHERE "match" = "number" ORDER BY "position" DESC LIMIT 1), 0)
FROM "matches" WHERE "state" <> 'ended';

-- The hash is cut out as text, so that a damaged row cannot stop the upgrade.
INSERT INTO "endings" ("match", "seq", "hash", "place")
SELECT "number", coalesce("seq", 0), coalesce(substring("body" FROM '"hash":"([0-9a-f]{64})"'), repeat('0', 64)),
    row_number() OVER (ORDER BY "ended_at", "number")
FROM "matches" LEFT JOIN LATERAL (
    SELECT "seq", "body" FROM "entries" WHERE "match" = "number" AND "seq" IS NOT NULL ORDER BY "position" DESC LIMIT 1
) AS "last_event" ON true
WHERE "state" = 'ended';

-- AlterTable
ALTER TABLE "entries" DROP COLUMN "due_at";
