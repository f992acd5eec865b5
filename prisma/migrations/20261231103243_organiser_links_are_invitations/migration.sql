-- DropIndex
DROP INDEX "sign_up_invitations_member_key";

-- AlterTable
ALTER TABLE "sign_up_invitations" ADD COLUMN     "organiser" BOOLEAN NOT NULL DEFAULT false;

-- DropTable
DROP TABLE "organiser_invitations";

-- CreateIndex
CREATE INDEX "sign_up_invitations_member_idx" ON "sign_up_invitations"("member");
