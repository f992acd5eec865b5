-- AlterTable
ALTER TABLE "matches" ADD COLUMN     "black_member" INTEGER,
ADD COLUMN     "rated" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "white_member" INTEGER;

-- AlterTable
ALTER TABLE "pairings" ADD COLUMN     "black_member" INTEGER,
ADD COLUMN     "listed" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "rated" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "white_member" INTEGER;

-- CreateTable
CREATE TABLE "seekers" (
    "id" TEXT NOT NULL,
    "pool" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "member" INTEGER,
    "rating" DOUBLE PRECISION NOT NULL,
    "since" DOUBLE PRECISION NOT NULL,
    "seen_at" DOUBLE PRECISION NOT NULL,
    "pairing" TEXT,
    "seat" TEXT,

    CONSTRAINT "seekers_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "challenges" (
    "id" TEXT NOT NULL,
    "challenger" INTEGER NOT NULL,
    "challenged" INTEGER NOT NULL,
    "terms" TEXT NOT NULL,
    "bot" BOOLEAN NOT NULL,
    "expires_at" DOUBLE PRECISION NOT NULL,
    "pairing" TEXT,

    CONSTRAINT "challenges_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "members" (
    "id" TEXT NOT NULL,
    "number" SERIAL NOT NULL,
    "name" TEXT NOT NULL,
    "name_key" TEXT NOT NULL,
    "email" TEXT NOT NULL,
    "image" TEXT,
    "email_verified" BOOLEAN NOT NULL DEFAULT false,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "updated_at" TIMESTAMPTZ(3) NOT NULL,
    "silenced" BOOLEAN NOT NULL DEFAULT false,
    "suspended" BOOLEAN NOT NULL DEFAULT false,
    "organiser" BOOLEAN NOT NULL DEFAULT false,
    "notice" TEXT,

    CONSTRAINT "members_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "member_sessions" (
    "id" TEXT NOT NULL,
    "token" TEXT NOT NULL,
    "member_id" TEXT NOT NULL,
    "ip_address" TEXT,
    "user_agent" TEXT,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "updated_at" TIMESTAMPTZ(3) NOT NULL,
    "expires_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "member_sessions_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "member_logins" (
    "id" TEXT NOT NULL,
    "member_id" TEXT NOT NULL,
    "account_id" TEXT NOT NULL,
    "provider_id" TEXT NOT NULL,
    "password" TEXT,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "updated_at" TIMESTAMPTZ(3) NOT NULL,
    "access_token" TEXT,
    "refresh_token" TEXT,
    "id_token" TEXT,
    "scope" TEXT,
    "access_token_expires_at" TIMESTAMPTZ(3),
    "refresh_token_expires_at" TIMESTAMPTZ(3),

    CONSTRAINT "member_logins_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "passkeys" (
    "id" TEXT NOT NULL,
    "member_id" TEXT NOT NULL,
    "name" TEXT,
    "public_key" TEXT NOT NULL,
    "credential_id" TEXT NOT NULL,
    "counter" INTEGER NOT NULL,
    "device_type" TEXT NOT NULL,
    "backed_up" BOOLEAN NOT NULL,
    "transports" TEXT,
    "aaguid" TEXT,
    "created_at" TIMESTAMPTZ(3),

    CONSTRAINT "passkeys_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "verifications" (
    "id" TEXT NOT NULL,
    "identifier" TEXT NOT NULL,
    "value" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "updated_at" TIMESTAMPTZ(3) NOT NULL,
    "expires_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "verifications_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "member_secrets" (
    "hash" TEXT NOT NULL,
    "member" INTEGER NOT NULL,
    "kind" TEXT NOT NULL,
    "label" TEXT,
    "created_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "member_secrets_pkey" PRIMARY KEY ("hash")
);

-- CreateTable
CREATE TABLE "kept_seats" (
    "token_hash" TEXT NOT NULL,
    "member" INTEGER NOT NULL,
    "sealed" BYTEA NOT NULL,

    CONSTRAINT "kept_seats_pkey" PRIMARY KEY ("token_hash")
);

-- CreateTable
CREATE TABLE "adoptions" (
    "member" INTEGER NOT NULL,
    "match" INTEGER NOT NULL,
    "seat" TEXT NOT NULL,

    CONSTRAINT "adoptions_pkey" PRIMARY KEY ("member","match")
);

-- CreateTable
CREATE TABLE "blocks" (
    "member" INTEGER NOT NULL,
    "blocked" INTEGER NOT NULL,

    CONSTRAINT "blocks_pkey" PRIMARY KEY ("member","blocked")
);

-- CreateTable
CREATE TABLE "guesses" (
    "key" TEXT NOT NULL,
    "count" INTEGER NOT NULL,
    "until" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "guesses_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "reports" (
    "id" SERIAL NOT NULL,
    "match" INTEGER NOT NULL,
    "seat" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "closed" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "reports_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "rating_entries" (
    "place" INTEGER NOT NULL,
    "body" TEXT NOT NULL,

    CONSTRAINT "rating_entries_pkey" PRIMARY KEY ("place")
);

-- CreateTable
CREATE TABLE "ratings" (
    "member" INTEGER NOT NULL,
    "variant" TEXT NOT NULL,
    "rating" DOUBLE PRECISION NOT NULL,
    "deviation" DOUBLE PRECISION NOT NULL,
    "at" DOUBLE PRECISION NOT NULL,
    "played" INTEGER NOT NULL,
    "won" INTEGER NOT NULL,
    "bot" BOOLEAN NOT NULL,
    "entry" INTEGER NOT NULL,
    "ranked" BOOLEAN NOT NULL,

    CONSTRAINT "ratings_pkey" PRIMARY KEY ("member","variant")
);

-- CreateTable
CREATE TABLE "rating_points" (
    "member" INTEGER NOT NULL,
    "variant" TEXT NOT NULL,
    "entry" INTEGER NOT NULL,
    "at" DOUBLE PRECISION NOT NULL,
    "rating" DOUBLE PRECISION NOT NULL,
    "deviation" DOUBLE PRECISION NOT NULL,
    "match" INTEGER,
    "change" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "rating_points_pkey" PRIMARY KEY ("member","variant","entry")
);

-- CreateTable
CREATE TABLE "rivalries" (
    "low" INTEGER NOT NULL,
    "high" INTEGER NOT NULL,
    "played" INTEGER NOT NULL,
    "won" INTEGER NOT NULL,
    "expected" DOUBLE PRECISION NOT NULL,
    "variance" DOUBLE PRECISION NOT NULL,
    "forfeited" INTEGER NOT NULL,
    "odd" BOOLEAN NOT NULL,

    CONSTRAINT "rivalries_pkey" PRIMARY KEY ("low","high")
);

-- CreateIndex
CREATE INDEX "seekers_pool_pairing_rating_idx" ON "seekers"("pool", "pairing", "rating");

-- CreateIndex
CREATE INDEX "seekers_seen_at_idx" ON "seekers"("seen_at");

-- CreateIndex
CREATE INDEX "seekers_member_idx" ON "seekers"("member");

-- CreateIndex
CREATE INDEX "challenges_challenged_idx" ON "challenges"("challenged");

-- CreateIndex
CREATE INDEX "challenges_expires_at_idx" ON "challenges"("expires_at");

-- CreateIndex
CREATE UNIQUE INDEX "challenges_challenger_challenged_key" ON "challenges"("challenger", "challenged");

-- CreateIndex
CREATE UNIQUE INDEX "members_number_key" ON "members"("number");

-- CreateIndex
CREATE UNIQUE INDEX "members_name_key_key" ON "members"("name_key");

-- CreateIndex
CREATE UNIQUE INDEX "members_email_key" ON "members"("email");

-- CreateIndex
CREATE UNIQUE INDEX "member_sessions_token_key" ON "member_sessions"("token");

-- CreateIndex
CREATE INDEX "member_sessions_member_id_idx" ON "member_sessions"("member_id");

-- CreateIndex
CREATE INDEX "member_sessions_expires_at_idx" ON "member_sessions"("expires_at");

-- CreateIndex
CREATE INDEX "member_logins_member_id_idx" ON "member_logins"("member_id");

-- CreateIndex
CREATE UNIQUE INDEX "passkeys_credential_id_key" ON "passkeys"("credential_id");

-- CreateIndex
CREATE INDEX "passkeys_member_id_idx" ON "passkeys"("member_id");

-- CreateIndex
CREATE INDEX "verifications_identifier_idx" ON "verifications"("identifier");

-- CreateIndex
CREATE INDEX "member_secrets_member_kind_idx" ON "member_secrets"("member", "kind");

-- CreateIndex
CREATE INDEX "kept_seats_member_idx" ON "kept_seats"("member");

-- CreateIndex
CREATE INDEX "blocks_blocked_idx" ON "blocks"("blocked");

-- CreateIndex
CREATE INDEX "guesses_until_idx" ON "guesses"("until");

-- CreateIndex
CREATE INDEX "reports_closed_id_idx" ON "reports"("closed", "id");

-- CreateIndex
CREATE UNIQUE INDEX "reports_match_seat_key" ON "reports"("match", "seat");

-- CreateIndex
CREATE INDEX "ratings_variant_ranked_rating_idx" ON "ratings"("variant", "ranked", "rating");

-- CreateIndex
CREATE INDEX "rating_points_match_idx" ON "rating_points"("match");

-- CreateIndex
CREATE INDEX "rivalries_odd_played_idx" ON "rivalries"("odd", "played");

-- CreateIndex
CREATE INDEX "matches_white_member_number_idx" ON "matches"("white_member", "number");

-- CreateIndex
CREATE INDEX "matches_black_member_number_idx" ON "matches"("black_member", "number");

-- AddForeignKey
ALTER TABLE "seekers" ADD CONSTRAINT "seekers_member_fkey" FOREIGN KEY ("member") REFERENCES "members"("number") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "challenges" ADD CONSTRAINT "challenges_challenger_fkey" FOREIGN KEY ("challenger") REFERENCES "members"("number") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "challenges" ADD CONSTRAINT "challenges_challenged_fkey" FOREIGN KEY ("challenged") REFERENCES "members"("number") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "member_sessions" ADD CONSTRAINT "member_sessions_member_id_fkey" FOREIGN KEY ("member_id") REFERENCES "members"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "member_logins" ADD CONSTRAINT "member_logins_member_id_fkey" FOREIGN KEY ("member_id") REFERENCES "members"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "passkeys" ADD CONSTRAINT "passkeys_member_id_fkey" FOREIGN KEY ("member_id") REFERENCES "members"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "member_secrets" ADD CONSTRAINT "member_secrets_member_fkey" FOREIGN KEY ("member") REFERENCES "members"("number") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "kept_seats" ADD CONSTRAINT "kept_seats_member_fkey" FOREIGN KEY ("member") REFERENCES "members"("number") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "adoptions" ADD CONSTRAINT "adoptions_member_fkey" FOREIGN KEY ("member") REFERENCES "members"("number") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "blocks" ADD CONSTRAINT "blocks_member_fkey" FOREIGN KEY ("member") REFERENCES "members"("number") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "blocks" ADD CONSTRAINT "blocks_blocked_fkey" FOREIGN KEY ("blocked") REFERENCES "members"("number") ON DELETE CASCADE ON UPDATE CASCADE;
