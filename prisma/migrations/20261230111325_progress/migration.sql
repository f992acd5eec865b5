-- CreateTable
CREATE TABLE "progress_totals" (
    "member" INTEGER NOT NULL,
    "epoch" TEXT NOT NULL,
    "place" INTEGER NOT NULL DEFAULT 0,
    "entries" INTEGER NOT NULL DEFAULT 0,
    "matches" INTEGER NOT NULL DEFAULT 0,
    "bytes" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "progress_totals_pkey" PRIMARY KEY ("member")
);

-- CreateTable
CREATE TABLE "progress_entries" (
    "member" INTEGER NOT NULL,
    "id" TEXT NOT NULL,
    "place" INTEGER NOT NULL,
    "json" TEXT NOT NULL,
    "bytes" INTEGER NOT NULL,

    CONSTRAINT "progress_entries_pkey" PRIMARY KEY ("member","id")
);

-- CreateIndex
CREATE INDEX "progress_entries_member_place_idx" ON "progress_entries"("member", "place");

-- AddForeignKey
ALTER TABLE "progress_totals" ADD CONSTRAINT "progress_totals_member_fkey" FOREIGN KEY ("member") REFERENCES "members"("number") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "progress_entries" ADD CONSTRAINT "progress_entries_member_fkey" FOREIGN KEY ("member") REFERENCES "progress_totals"("member") ON DELETE CASCADE ON UPDATE CASCADE;
