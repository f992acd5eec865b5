-- CreateTable
CREATE TABLE "clubs" (
    "id" TEXT NOT NULL,
    "number" SERIAL NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "name" TEXT NOT NULL,
    "description" TEXT NOT NULL,
    "rules" TEXT NOT NULL,
    "time_zone" TEXT NOT NULL,
    "is_public" BOOLEAN NOT NULL,
    "invite_salt" TEXT NOT NULL,
    "suspended_for" TEXT,

    CONSTRAINT "clubs_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "club_members" (
    "club" TEXT NOT NULL,
    "member" INTEGER NOT NULL,
    "role" TEXT NOT NULL,
    "since" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "club_members_pkey" PRIMARY KEY ("club","member")
);

-- CreateTable
CREATE TABLE "club_events" (
    "tournament" TEXT NOT NULL,
    "club" TEXT NOT NULL,
    "format" TEXT NOT NULL,
    "starts_at" DOUBLE PRECISION,
    "weekly" TEXT,
    "counts" BOOLEAN NOT NULL DEFAULT true,
    "season" INTEGER,
    "scored_seq" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "club_events_pkey" PRIMARY KEY ("tournament")
);

-- CreateTable
CREATE TABLE "club_scores" (
    "tournament" TEXT NOT NULL,
    "member" INTEGER NOT NULL,
    "points" INTEGER NOT NULL,
    "won" INTEGER NOT NULL,

    CONSTRAINT "club_scores_pkey" PRIMARY KEY ("tournament","member")
);

-- CreateTable
CREATE TABLE "club_weeklies" (
    "id" TEXT NOT NULL,
    "club" TEXT NOT NULL,
    "local_start" TEXT NOT NULL,
    "stopped_for" TEXT,

    CONSTRAINT "club_weeklies_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "club_seasons" (
    "club" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "started_at" TIMESTAMPTZ(3) NOT NULL,
    "closed_at" TIMESTAMPTZ(3),

    CONSTRAINT "club_seasons_pkey" PRIMARY KEY ("club","number")
);

-- CreateTable
CREATE TABLE "organiser_invitations" (
    "hash" TEXT NOT NULL,
    "until" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "organiser_invitations_pkey" PRIMARY KEY ("hash")
);

-- CreateIndex
CREATE UNIQUE INDEX "clubs_number_key" ON "clubs"("number");

-- CreateIndex
CREATE INDEX "clubs_is_public_number_idx" ON "clubs"("is_public", "number");

-- CreateIndex
CREATE INDEX "club_members_member_idx" ON "club_members"("member");

-- CreateIndex
CREATE INDEX "club_events_club_season_idx" ON "club_events"("club", "season");

-- CreateIndex
CREATE INDEX "club_scores_member_idx" ON "club_scores"("member");

-- CreateIndex
CREATE INDEX "club_weeklies_club_idx" ON "club_weeklies"("club");

-- AddForeignKey
ALTER TABLE "club_members" ADD CONSTRAINT "club_members_club_fkey" FOREIGN KEY ("club") REFERENCES "clubs"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "club_events" ADD CONSTRAINT "club_events_club_fkey" FOREIGN KEY ("club") REFERENCES "clubs"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "club_scores" ADD CONSTRAINT "club_scores_tournament_fkey" FOREIGN KEY ("tournament") REFERENCES "club_events"("tournament") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "club_weeklies" ADD CONSTRAINT "club_weeklies_club_fkey" FOREIGN KEY ("club") REFERENCES "clubs"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "club_seasons" ADD CONSTRAINT "club_seasons_club_fkey" FOREIGN KEY ("club") REFERENCES "clubs"("id") ON DELETE CASCADE ON UPDATE CASCADE;
