-- A member is known by number alone, and the row has the password. An empty hash fits no password.
ALTER TABLE "members" ADD COLUMN "password_hash" TEXT NOT NULL DEFAULT '',
  ADD COLUMN "silenced_for" TEXT, ADD COLUMN "suspended_for" TEXT;
UPDATE members SET password_hash = password FROM member_logins WHERE member_id = members.id AND password IS NOT NULL;
DROP TABLE "member_logins";

ALTER TABLE "member_sessions" ADD COLUMN "member" INTEGER, ADD COLUMN "changed_password_at" TIMESTAMPTZ(3);
UPDATE member_sessions SET member = number, token = encode(sha256(convert_to(token, 'UTF8')), 'hex'),
  ip_address = coalesce(ip_address, ''), user_agent = coalesce(user_agent, '')
FROM members WHERE members.id = member_id;
ALTER TABLE "member_sessions" RENAME COLUMN "token" TO "token_hash";
ALTER INDEX "member_sessions_token_key" RENAME TO "member_sessions_token_hash_key";
ALTER TABLE "member_sessions" DROP COLUMN "member_id", DROP COLUMN "updated_at", ALTER COLUMN "member" SET NOT NULL,
  ALTER COLUMN "ip_address" SET NOT NULL, ALTER COLUMN "user_agent" SET NOT NULL;

ALTER TABLE "passkeys" ADD COLUMN "member" INTEGER;
UPDATE passkeys SET member = number, created_at = coalesce(passkeys.created_at, members.created_at)
FROM members WHERE members.id = member_id;
ALTER TABLE "passkeys" DROP COLUMN "member_id", DROP COLUMN "device_type", DROP COLUMN "backed_up",
  DROP COLUMN "transports", DROP COLUMN "aaguid", ALTER COLUMN "member" SET NOT NULL,
  ALTER COLUMN "created_at" SET NOT NULL, ALTER COLUMN "counter" SET DATA TYPE BIGINT;

ALTER TABLE "members" DROP COLUMN "id", DROP COLUMN "email", DROP COLUMN "email_verified", DROP COLUMN "image",
  DROP COLUMN "updated_at", ALTER COLUMN "password_hash" DROP DEFAULT, ALTER COLUMN "name_key" DROP NOT NULL;
ALTER TABLE "members" ADD CONSTRAINT "members_pkey" PRIMARY KEY USING INDEX "members_number_key";

CREATE INDEX "member_sessions_member_idx" ON "member_sessions"("member");
CREATE INDEX "passkeys_member_idx" ON "passkeys"("member");
ALTER TABLE "member_sessions" ADD CONSTRAINT "member_sessions_member_fkey" FOREIGN KEY ("member") REFERENCES "members"("number") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "passkeys" ADD CONSTRAINT "passkeys_member_fkey" FOREIGN KEY ("member") REFERENCES "members"("number") ON DELETE CASCADE ON UPDATE CASCADE;

DROP TABLE "verifications";
CREATE TABLE "passkey_challenges" (
    "hash" TEXT NOT NULL,
    "session" TEXT,
    "until" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "passkey_challenges_pkey" PRIMARY KEY ("hash")
);

ALTER TABLE "guesses" RENAME COLUMN "count" TO "spent";
ALTER TABLE "guesses" RENAME COLUMN "until" TO "refills_at";
ALTER INDEX "guesses_until_idx" RENAME TO "guesses_refills_at_idx";

-- A measure's own reason is in the access log: that of the first act to impose it since it was last lifted.
-- JSON with an escaped code point is passed over, since PostgreSQL refuses some of those.
WITH done AS MATERIALIZED (
  SELECT id, detail FROM access_log JOIN access_outcomes ON access = id
  WHERE action = 'change-member' AND outcome = 'done' AND strpos(detail, '\u') = 0
), acts AS (
  SELECT id, (detail::json ->> 'number')::int AS member, measure, detail::json ->> measure AS imposed,
    detail::json ->> 'reason' AS reason
  FROM done, unnest(ARRAY['silenced', 'suspended']) AS measure
), reasons AS (
  SELECT DISTINCT ON (member, measure) member, measure, reason FROM acts
  WHERE imposed = 'true' AND NOT EXISTS (SELECT FROM acts later
    WHERE (later.member, later.measure, later.imposed) = (acts.member, acts.measure, 'false') AND later.id > acts.id)
  ORDER BY member, measure, id
)
UPDATE members SET
  silenced_for = CASE WHEN silenced THEN
    coalesce((SELECT reason FROM reasons WHERE member = number AND measure = 'silenced'), notice) END,
  suspended_for = CASE WHEN suspended THEN
    coalesce((SELECT reason FROM reasons WHERE member = number AND measure = 'suspended'), notice) END
WHERE silenced OR suspended;

-- Keys now keep the marks that spell a name. The server makes these anew when it starts.
UPDATE members SET name_key = NULL WHERE name ~ '[^\u0001-\u052f]';

-- The console finds a member's matches by their present name too.
CREATE INDEX "members_search_key_idx" ON "members"((name_key("name") COLLATE "C"), "number");
CREATE INDEX "members_search_words_idx" ON "members" USING gin (name_words(name_key("name")));
