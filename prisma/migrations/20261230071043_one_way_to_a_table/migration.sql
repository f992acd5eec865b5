-- All work that is due later moves into one table.
CREATE TABLE "jobs" (
    "kind" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "due_at" DOUBLE PRECISION NOT NULL,
    "claim" TEXT,
    "attempts" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "jobs_pkey" PRIMARY KEY ("kind","subject")
);
CREATE INDEX "jobs_due_at_idx" ON "jobs"("due_at");

INSERT INTO jobs (kind, subject, due_at, attempts)
      SELECT 'match', match::text, due_at, 0 FROM deadlines
UNION SELECT 'pairing', id, 0, 0 FROM pairings WHERE due_at IS NOT NULL
UNION SELECT 'pairing', id, expires_at, 0 FROM challenges WHERE pairing IS NULL
UNION SELECT 'tournament', id, due_at, 0 FROM tournaments WHERE due_at IS NOT NULL
UNION SELECT 'webhook', id, due_at, attempts FROM deliveries
UNION SELECT 'deletion', member::text, 0, 0 FROM deletions;

UPDATE pairings SET state = 'starting' WHERE state = 'playing' AND due_at IS NOT NULL;

DROP TABLE "deadlines";
DROP TABLE "deletions";
ALTER TABLE "deliveries" DROP COLUMN "due_at";
ALTER TABLE "tournaments" DROP COLUMN "due_at";

-- A pairing may have a vacant seat.
ALTER TABLE "pairings" DROP COLUMN "due_at",
ADD COLUMN     "invite_hash" TEXT,
ADD COLUMN     "rating" DOUBLE PRECISION,
ALTER COLUMN "request_hash" DROP NOT NULL,
ALTER COLUMN "black_name" DROP NOT NULL,
ALTER COLUMN "black_token_hash" DROP NOT NULL,
ALTER COLUMN "sealed_tokens" DROP NOT NULL;

CREATE INDEX "pairings_state_owner_variant_length_rating_idx" ON "pairings"("state", "owner", "variant", "length", "rating");
CREATE INDEX "pairings_white_member_idx" ON "pairings"("white_member");
CREATE INDEX "pairings_black_member_idx" ON "pairings"("black_member");
CREATE INDEX "pairings_white_ref_idx" ON "pairings"("white_ref");
CREATE INDEX "pairings_black_ref_idx" ON "pairings"("black_ref");

ALTER TABLE "pairing_results" ALTER COLUMN "place" DROP NOT NULL, DROP CONSTRAINT "pairing_results_pairing_fkey";
ALTER TABLE "pairing_results" ADD CONSTRAINT "pairing_results_pairing_fkey" FOREIGN KEY ("pairing") REFERENCES "pairings"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- Every unfinished match gets the pairing that it would now have begun as.
INSERT INTO pairings (id, owner, match, state, created_at, opens_at, check_in_by, variant, length, dice, cube, clock,
  private_chat, listed, invite_hash, white_name, white_bot, white_member, white_token_hash,
  black_name, black_bot, black_member, black_token_hash)
SELECT id, 'invitation', id, state, created_at, created_at, created_at + interval '7 days', variant, length, dice, cube, clock,
  private_chat, listed, invite_hash, white_name, white_bot,
  coalesce(white_member, (SELECT member FROM kept_seats WHERE token_hash = white_token_hash)), white_token_hash,
  black_name, black_bot, black_member, black_token_hash
FROM matches WHERE state <> 'ended' AND NOT EXISTS (SELECT FROM pairings WHERE pairings.match = matches.id) ORDER BY number;

ALTER TABLE "matches" DROP COLUMN "invite_hash";

-- So does every open challenge. A member's seat needs no token of its own: each of their devices is given one.
INSERT INTO pairings (id, owner, state, created_at, opens_at, check_in_by, variant, length, dice, cube, clock,
  private_chat, listed, rated, white_name, white_bot, white_member, white_token_hash, black_name, black_bot, black_member)
SELECT challenges.id, 'challenge', 'waiting', sent_at, sent_at, to_timestamp(expires_at / 1000), asked->>'variant',
  (asked->>'length')::int, 'sealed', asked->>'variant' = 'backgammon', asked->>'clock',
  true, (asked->>'rated')::boolean, (asked->>'rated')::boolean, white.name, bot, challenger,
  encode(sha256(gen_random_uuid()::text::bytea), 'hex'), black.name, false, challenged
FROM challenges JOIN members white ON white.number = challenger JOIN members black ON black.number = challenged,
  LATERAL (SELECT terms::json AS asked, to_timestamp(expires_at / 1000 - 3600) AS sent_at) AS derived
WHERE pairing IS NULL;

UPDATE pairings SET owner = 'challenge' WHERE id IN (SELECT pairing FROM challenges);
UPDATE pairings SET owner = 'queue' WHERE owner = 'matchmaking';

-- A seeker who has no opponent yet asks again within seconds.
UPDATE seekers SET id = 'guest:' || id WHERE member IS NULL;
UPDATE pairings SET white_ref = seekers.id FROM seekers WHERE pairing = pairings.id AND seat = 'white';
UPDATE pairings SET black_ref = seekers.id FROM seekers WHERE pairing = pairings.id AND seat = 'black';

DROP TABLE "challenges";
DROP TABLE "seekers";

-- A match that was lost by backing out of it says so, as its rating and its tournament do.
UPDATE matches SET winner = results.winner, end_reason = results.reason
FROM pairing_results results JOIN pairings ON pairings.id = results.pairing
WHERE results.match = matches.id AND end_reason = 'cancelled' AND (pairings.rated OR occasion IS NOT NULL);

-- Backing out of a host's match loses it, and a match now knows that by its occasion.
UPDATE pairings SET occasion = 'pairing ' || id WHERE owner LIKE 'service:%' AND state IN ('waiting', 'starting');

-- The patrol is a job, which any node may take.
DELETE FROM settings WHERE name = 'background-audit-node';
