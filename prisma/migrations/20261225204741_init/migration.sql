-- CreateTable
CREATE TABLE "matches" (
    "number" SERIAL NOT NULL,
    "id" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "variant" TEXT NOT NULL,
    "dice" TEXT NOT NULL,
    "length" INTEGER NOT NULL,
    "cube" BOOLEAN NOT NULL,
    "clock" TEXT NOT NULL,
    "listed" BOOLEAN NOT NULL,
    "invite_hash" TEXT NOT NULL,
    "white_token_hash" TEXT NOT NULL,
    "black_token_hash" TEXT,
    "sealed_password" BYTEA NOT NULL,
    "state" TEXT NOT NULL,
    "white_name" TEXT NOT NULL,
    "black_name" TEXT,
    "white_bot" BOOLEAN NOT NULL,
    "black_bot" BOOLEAN NOT NULL DEFAULT false,
    "white_score" INTEGER NOT NULL DEFAULT 0,
    "black_score" INTEGER NOT NULL DEFAULT 0,
    "winner" TEXT,
    "end_reason" TEXT,
    "ended_at" TIMESTAMPTZ(3),

    CONSTRAINT "matches_pkey" PRIMARY KEY ("number")
);

-- CreateTable
CREATE TABLE "entries" (
    "match" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "seq" INTEGER,
    "body" TEXT NOT NULL,
    "head" TEXT,
    "command" TEXT,
    "due_at" DOUBLE PRECISION,

    CONSTRAINT "entries_pkey" PRIMARY KEY ("match","position")
);

-- CreateTable
CREATE TABLE "games" (
    "id" SERIAL NOT NULL,
    "match" INTEGER NOT NULL,
    "game" INTEGER NOT NULL,

    CONSTRAINT "games_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "archives" (
    "match" INTEGER NOT NULL,
    "game" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "bytes" BYTEA NOT NULL,

    CONSTRAINT "archives_pkey" PRIMARY KEY ("match","game")
);

-- CreateTable
CREATE TABLE "sequences" (
    "match" INTEGER NOT NULL,
    "game" INTEGER NOT NULL,
    "seat" TEXT NOT NULL,
    "sealed" BYTEA NOT NULL,

    CONSTRAINT "sequences_pkey" PRIMARY KEY ("match","game","seat")
);

-- CreateTable
CREATE TABLE "public_keys" (
    "id" TEXT NOT NULL,
    "public_key" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "public_keys_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "settings" (
    "name" TEXT NOT NULL,
    "value" TEXT NOT NULL,

    CONSTRAINT "settings_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "nodes" (
    "id" TEXT NOT NULL,
    "beat_at" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "nodes_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "outages" (
    "started_at" DOUBLE PRECISION NOT NULL,
    "ended_at" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "outages_pkey" PRIMARY KEY ("started_at")
);

-- CreateIndex
CREATE UNIQUE INDEX "matches_id_key" ON "matches"("id");

-- CreateIndex
CREATE INDEX "matches_state_number_idx" ON "matches"("state", "number");

-- CreateIndex
CREATE UNIQUE INDEX "games_match_game_key" ON "games"("match", "game");
