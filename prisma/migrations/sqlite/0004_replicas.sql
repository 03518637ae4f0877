-- DropIndex
DROP INDEX "Attachment_organizationId_idx";

-- AlterTable
ALTER TABLE "AuditEvent" ADD COLUMN "targetName" TEXT;

-- CreateTable
CREATE TABLE "CreditHold" (
    "organizationId" TEXT NOT NULL,
    "replicaId" TEXT NOT NULL,
    "credits" INTEGER NOT NULL,
    "expiresAt" DATETIME NOT NULL,

    PRIMARY KEY ("organizationId", "replicaId"),
    CONSTRAINT "CreditHold_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "CreditAccount" ("organizationId") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "FilePiece" (
    "key" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "bytes" BLOB NOT NULL,

    PRIMARY KEY ("key", "position")
);

-- RedefineTables
PRAGMA defer_foreign_keys=ON;
PRAGMA foreign_keys=OFF;
CREATE TABLE "new_Inbox" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "organizationId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "agentId" TEXT NOT NULL,
    "isActive" BOOLEAN NOT NULL DEFAULT true,
    "allowedOrigins" JSONB NOT NULL,
    "allowsAnonymous" BOOLEAN NOT NULL DEFAULT false,
    "showsCards" BOOLEAN NOT NULL DEFAULT true,
    "greeting" TEXT NOT NULL DEFAULT '',
    "primaryColor" TEXT,
    "needsOwnToken" BOOLEAN NOT NULL DEFAULT false,
    "visitorRetentionDays" INTEGER,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" DATETIME NOT NULL,
    CONSTRAINT "Inbox_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Inbox_agentId_fkey" FOREIGN KEY ("agentId") REFERENCES "Agent" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
INSERT INTO "new_Inbox" ("agentId", "allowedOrigins", "allowsAnonymous", "createdAt", "greeting", "id", "isActive", "name", "organizationId", "primaryColor", "showsCards", "updatedAt") SELECT "agentId", "allowedOrigins", "allowsAnonymous", "createdAt", "greeting", "id", "isActive", "name", "organizationId", "primaryColor", "showsCards", "updatedAt" FROM "Inbox";
DROP TABLE "Inbox";
ALTER TABLE "new_Inbox" RENAME TO "Inbox";
CREATE INDEX "Inbox_organizationId_idx" ON "Inbox"("organizationId");
CREATE INDEX "Inbox_agentId_idx" ON "Inbox"("agentId");
PRAGMA foreign_keys=ON;
PRAGMA defer_foreign_keys=OFF;

-- CreateIndex
CREATE INDEX "AuditEvent_organizationId_targetId_createdAt_idx" ON "AuditEvent"("organizationId", "targetId", "createdAt");

-- CreateIndex
CREATE INDEX "Conversation_userId_idx" ON "Conversation"("userId");

-- CreateIndex
CREATE INDEX "Attachment_organizationId_createdAt_idx" ON "Attachment"("organizationId", "createdAt");

-- Fill the new column
UPDATE "AuditEvent" SET "targetName" = "details" ->> '$.name';
