-- CreateTable
CREATE TABLE "drains" (
    "id" SERIAL NOT NULL,
    "started_at" DOUBLE PRECISION NOT NULL,
    "ended_at" DOUBLE PRECISION,

    CONSTRAINT "drains_pkey" PRIMARY KEY ("id")
);
