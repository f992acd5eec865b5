-- DropIndex
DROP INDEX "pairings_black_member_idx";

-- DropIndex
DROP INDEX "pairings_white_member_idx";

-- CreateIndex
CREATE INDEX "pairings_white_member_state_idx" ON "pairings"("white_member", "state");

-- CreateIndex
CREATE INDEX "pairings_black_member_state_idx" ON "pairings"("black_member", "state");
