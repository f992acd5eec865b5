-- AlterTable
ALTER TABLE "endings" ADD COLUMN     "kind" TEXT NOT NULL DEFAULT 'played';

-- CreateIndex
CREATE INDEX "endings_kind_match_idx" ON "endings"("kind", "match");

-- One job now runs the sweeps of all modules.
DELETE FROM "jobs" WHERE "kind" IN ('forget sessions', 'forget subscriptions', 'forget pairings');
