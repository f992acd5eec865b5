-- AlterTable
ALTER TABLE "tournaments" ADD COLUMN     "previous" TEXT,
ADD COLUMN     "revision" INTEGER NOT NULL DEFAULT 0;

-- CreateTable
CREATE TABLE "league_arrangements" (
    "tournament" TEXT NOT NULL,
    "fixture" TEXT NOT NULL,
    "body" TEXT NOT NULL,
    "agreed_at" DOUBLE PRECISION,
    "changed_at" DOUBLE PRECISION NOT NULL,
    "white_member" INTEGER,
    "black_member" INTEGER,

    CONSTRAINT "league_arrangements_pkey" PRIMARY KEY ("tournament","fixture")
);

-- CreateIndex
CREATE INDEX "league_arrangements_white_member_idx" ON "league_arrangements"("white_member");

-- CreateIndex
CREATE INDEX "league_arrangements_black_member_idx" ON "league_arrangements"("black_member");

-- CreateIndex
CREATE INDEX "tournaments_previous_idx" ON "tournaments"("previous");
