-- CreateTable
CREATE TABLE "performances" (
    "match" INTEGER NOT NULL,
    "release" TEXT NOT NULL,
    "seats" TEXT NOT NULL,

    CONSTRAINT "performances_pkey" PRIMARY KEY ("match")
);
