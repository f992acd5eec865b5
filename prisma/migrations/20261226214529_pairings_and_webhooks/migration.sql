-- CreateTable
CREATE TABLE "pairings" (
    "id" TEXT NOT NULL,
    "number" SERIAL NOT NULL,
    "owner" TEXT NOT NULL,
    "idempotency_key" TEXT,
    "request_hash" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "ref" TEXT,
    "variant" TEXT NOT NULL,
    "length" INTEGER NOT NULL,
    "dice" TEXT NOT NULL,
    "cube" BOOLEAN NOT NULL,
    "clock" TEXT NOT NULL,
    "private_chat" BOOLEAN NOT NULL,
    "opens_at" TIMESTAMPTZ(3) NOT NULL,
    "check_in_by" TIMESTAMPTZ(3) NOT NULL,
    "white_name" TEXT NOT NULL,
    "black_name" TEXT NOT NULL,
    "white_bot" BOOLEAN NOT NULL,
    "black_bot" BOOLEAN NOT NULL,
    "white_ref" TEXT,
    "black_ref" TEXT,
    "white_token_hash" TEXT NOT NULL,
    "black_token_hash" TEXT NOT NULL,
    "sealed_tokens" BYTEA NOT NULL,
    "white_seen_at" DOUBLE PRECISION,
    "black_seen_at" DOUBLE PRECISION,
    "state" TEXT NOT NULL,
    "match" TEXT,
    "due_at" DOUBLE PRECISION,

    CONSTRAINT "pairings_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "pairing_results" (
    "id" TEXT NOT NULL,
    "place" INTEGER NOT NULL,
    "owner" TEXT NOT NULL,
    "pairing" TEXT NOT NULL,
    "match" TEXT,
    "winner" TEXT,
    "reason" TEXT NOT NULL,
    "white_score" INTEGER NOT NULL,
    "black_score" INTEGER NOT NULL,
    "ended_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "pairing_results_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "deliveries" (
    "id" TEXT NOT NULL,
    "body" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "due_at" DOUBLE PRECISION NOT NULL,
    "failure" TEXT,
    "failed_at" TIMESTAMPTZ(3),

    CONSTRAINT "deliveries_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "pairings_match_key" ON "pairings"("match");

-- CreateIndex
CREATE INDEX "pairings_owner_number_idx" ON "pairings"("owner", "number");

-- CreateIndex
CREATE INDEX "pairings_owner_state_number_idx" ON "pairings"("owner", "state", "number");

-- CreateIndex
CREATE INDEX "pairings_due_at_idx" ON "pairings"("due_at");

-- CreateIndex
CREATE UNIQUE INDEX "pairings_owner_idempotency_key_key" ON "pairings"("owner", "idempotency_key");

-- CreateIndex
CREATE UNIQUE INDEX "pairing_results_place_key" ON "pairing_results"("place");

-- CreateIndex
CREATE UNIQUE INDEX "pairing_results_pairing_key" ON "pairing_results"("pairing");

-- CreateIndex
CREATE INDEX "pairing_results_owner_place_idx" ON "pairing_results"("owner", "place");

-- CreateIndex
CREATE INDEX "deliveries_due_at_idx" ON "deliveries"("due_at");

-- AddForeignKey
ALTER TABLE "pairing_results" ADD CONSTRAINT "pairing_results_pairing_fkey" FOREIGN KEY ("pairing") REFERENCES "pairings"("id") ON DELETE RESTRICT ON UPDATE CASCADE;
