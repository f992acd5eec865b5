-- A seat that several members adopted belongs to the first, for whom its token was kept.
DELETE FROM "adoptions" WHERE NOT EXISTS (
    SELECT FROM "matches" JOIN "kept_seats"
    ON "token_hash" = CASE "adoptions"."seat" WHEN 'white' THEN "white_token_hash" ELSE "black_token_hash" END
    WHERE "number" = "adoptions"."match" AND "kept_seats"."member" = "adoptions"."member"
);
CREATE UNIQUE INDEX "adoptions_match_seat_key" ON "adoptions"("match", "seat");

ALTER TABLE "kept_seats"
    ADD COLUMN "seat_hash" TEXT,
    ADD COLUMN "device" TEXT,
    ALTER COLUMN "member" DROP NOT NULL,
    ALTER COLUMN "sealed" DROP NOT NULL,
    DROP CONSTRAINT "kept_seats_member_fkey";
UPDATE "kept_seats" SET "seat_hash" = "token_hash";
ALTER TABLE "kept_seats"
    ALTER COLUMN "seat_hash" SET NOT NULL,
    ADD CONSTRAINT "kept_seats_member_fkey" FOREIGN KEY ("member") REFERENCES "members"("number") ON DELETE SET NULL ON UPDATE CASCADE;
CREATE UNIQUE INDEX "kept_seats_seat_hash_device_key" ON "kept_seats"("seat_hash", "device");

CREATE TABLE "sign_ups" (
    "member" INTEGER NOT NULL,
    "seed" TEXT NOT NULL,
    "until" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "sign_ups_pkey" PRIMARY KEY ("member"),
    CONSTRAINT "sign_ups_member_fkey" FOREIGN KEY ("member") REFERENCES "members"("number") ON DELETE CASCADE ON UPDATE CASCADE
);

CREATE TABLE "deletions" (
    "member" INTEGER NOT NULL,

    CONSTRAINT "deletions_pkey" PRIMARY KEY ("member")
);

-- Every token of a member's seat gets a row, and the deletion of accounts that are already gone is finished.
WITH "seats" AS (
    SELECT "white_member" AS "member", "white_token_hash" AS "hash" FROM "matches"
    UNION SELECT "black_member", "black_token_hash" FROM "matches"
    UNION SELECT "white_member", "white_token_hash" FROM "pairings"
    UNION SELECT "black_member", "black_token_hash" FROM "pairings"
), "kept" AS (
    INSERT INTO "kept_seats" ("token_hash", "seat_hash", "member")
    SELECT "hash", "hash", "number" FROM "seats" LEFT JOIN "members" ON "number" = "member"
    WHERE "member" IS NOT NULL ON CONFLICT DO NOTHING
)
INSERT INTO "deletions" ("member")
SELECT "member" FROM (
    SELECT "member" FROM "seats"
    UNION SELECT "organiser" FROM "tournaments"
    UNION SELECT substring("body" FROM '"member":([0-9]+)')::int FROM "tournament_events"
) AS "named" WHERE "member" IS NOT NULL AND NOT EXISTS (SELECT FROM "members" WHERE "number" = "member");
