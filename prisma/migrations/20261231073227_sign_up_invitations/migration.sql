-- CreateTable
CREATE TABLE "sign_up_invitations" (
    "id" SERIAL NOT NULL,
    "token_hash" TEXT NOT NULL,
    "note" TEXT,
    "state" TEXT NOT NULL,
    "until" TIMESTAMPTZ(3) NOT NULL,
    "member" INTEGER,

    CONSTRAINT "sign_up_invitations_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "sign_up_invitations_token_hash_key" ON "sign_up_invitations"("token_hash");

-- CreateIndex
CREATE UNIQUE INDEX "sign_up_invitations_member_key" ON "sign_up_invitations"("member");

-- AddForeignKey
ALTER TABLE "sign_up_invitations" ADD CONSTRAINT "sign_up_invitations_member_fkey" FOREIGN KEY ("member") REFERENCES "members"("number") ON DELETE CASCADE ON UPDATE CASCADE;
