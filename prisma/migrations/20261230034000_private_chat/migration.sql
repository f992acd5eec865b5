ALTER TABLE "matches" ALTER COLUMN "private_chat" SET DEFAULT true;

-- An open chat used to be the default, and no row says whether anybody asked for it. So all of them close.
UPDATE "matches" SET "private_chat" = true WHERE NOT "private_chat";
UPDATE "pairings" SET "private_chat" = true WHERE NOT "private_chat";
