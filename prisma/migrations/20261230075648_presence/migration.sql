-- CreateTable
CREATE TABLE "presences" (
    "member" INTEGER NOT NULL,
    "hidden" BOOLEAN NOT NULL DEFAULT false,
    "until" DOUBLE PRECISION,

    CONSTRAINT "presences_pkey" PRIMARY KEY ("member")
);

-- CreateIndex
CREATE INDEX "presences_until_idx" ON "presences"("until");

-- AddForeignKey
ALTER TABLE "presences" ADD CONSTRAINT "presences_member_fkey" FOREIGN KEY ("member") REFERENCES "members"("number") ON DELETE CASCADE ON UPDATE CASCADE;
