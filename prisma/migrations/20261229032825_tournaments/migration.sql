-- AlterTable
ALTER TABLE "pairings" ADD COLUMN     "occasion" TEXT;

-- CreateTable
CREATE TABLE "tournaments" (
    "id" TEXT NOT NULL,
    "number" SERIAL NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "name" TEXT NOT NULL,
    "organiser" INTEGER NOT NULL,
    "listed" BOOLEAN NOT NULL,
    "stage" TEXT NOT NULL,
    "sealed_secret" BYTEA NOT NULL,
    "due_at" DOUBLE PRECISION,

    CONSTRAINT "tournaments_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "tournament_events" (
    "tournament" TEXT NOT NULL,
    "seq" INTEGER NOT NULL,
    "body" TEXT NOT NULL,

    CONSTRAINT "tournament_events_pkey" PRIMARY KEY ("tournament","seq")
);

-- CreateTable
CREATE TABLE "tournament_guests" (
    "tournament" TEXT NOT NULL,
    "token_hash" TEXT NOT NULL,
    "entrant" INTEGER NOT NULL,

    CONSTRAINT "tournament_guests_pkey" PRIMARY KEY ("tournament","token_hash")
);

-- CreateIndex
CREATE UNIQUE INDEX "tournaments_number_key" ON "tournaments"("number");

-- CreateIndex
CREATE INDEX "tournaments_due_at_idx" ON "tournaments"("due_at");

-- CreateIndex
CREATE INDEX "tournaments_listed_number_idx" ON "tournaments"("listed", "number");

-- CreateIndex
CREATE INDEX "tournaments_organiser_number_idx" ON "tournaments"("organiser", "number");
