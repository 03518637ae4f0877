-- DropIndex
DROP INDEX "Conversation_contactId_idx";

-- DropIndex
DROP INDEX "Conversation_organizationId_userId_updatedAt_idx";

-- DropIndex
DROP INDEX "Execution_organizationId_createdAt_source_serverToolName_idx";

-- DropIndex
DROP INDEX "Execution_organizationId_toolId_createdAt_status_idx";

-- DropIndex
DROP INDEX "Execution_organizationId_durationMs_idx";

-- DropIndex
DROP INDEX "Execution_organizationId_status_createdAt_idx";

-- DropIndex
DROP INDEX "Execution_organizationId_agentId_createdAt_idx";

-- DropIndex
DROP INDEX "Execution_organizationId_contactId_createdAt_idx";

-- DropIndex
DROP INDEX "Execution_organizationId_conversationId_createdAt_idx";

-- AlterTable
ALTER TABLE "Agent" ADD COLUMN "skills" JSONB;

-- AlterTable
ALTER TABLE "Conversation" ADD COLUMN "inboxId" TEXT;
ALTER TABLE "Conversation" ADD COLUMN "visitorId" TEXT;

-- AlterTable
ALTER TABLE "MessagePart" ADD COLUMN "trace" JSONB;

-- CreateTable
CREATE TABLE "CreditAccount" (
    "organizationId" TEXT NOT NULL PRIMARY KEY,
    "enforced" BOOLEAN NOT NULL DEFAULT false,
    "balance" INTEGER NOT NULL DEFAULT 0,
    "readPrice" INTEGER NOT NULL DEFAULT 1,
    "writePrice" INTEGER NOT NULL DEFAULT 1,
    CONSTRAINT "CreditAccount_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "LedgerEntry" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "organizationId" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "amount" INTEGER NOT NULL,
    "note" TEXT NOT NULL DEFAULT '',
    "actorName" TEXT,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    CONSTRAINT "LedgerEntry_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "UsageTotal" (
    "organizationId" TEXT NOT NULL,
    "day" TEXT NOT NULL,
    "toolId" TEXT NOT NULL,
    "agentId" TEXT NOT NULL,
    "reads" INTEGER NOT NULL,
    "writes" INTEGER NOT NULL,
    "credits" INTEGER NOT NULL,

    PRIMARY KEY ("organizationId", "day", "toolId", "agentId")
);

-- CreateTable
CREATE TABLE "ContactUsageTotal" (
    "organizationId" TEXT NOT NULL,
    "day" TEXT NOT NULL,
    "contactId" TEXT NOT NULL,
    "reads" INTEGER NOT NULL,
    "writes" INTEGER NOT NULL,
    "credits" INTEGER NOT NULL,

    PRIMARY KEY ("organizationId", "day", "contactId")
);

-- CreateTable
CREATE TABLE "CallTotal" (
    "organizationId" TEXT NOT NULL,
    "hour" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "withinMs" INTEGER NOT NULL,
    "calls" INTEGER NOT NULL,

    PRIMARY KEY ("organizationId", "hour", "status", "withinMs")
);

-- CreateTable
CREATE TABLE "Inbox" (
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
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" DATETIME NOT NULL,
    CONSTRAINT "Inbox_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Inbox_agentId_fkey" FOREIGN KEY ("agentId") REFERENCES "Agent" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Attachment" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "organizationId" TEXT,
    "conversationId" TEXT,
    "uploaderId" TEXT NOT NULL,
    "sentAt" DATETIME,
    "kind" TEXT NOT NULL,
    "mimeType" TEXT NOT NULL,
    "filename" TEXT NOT NULL,
    "sizeBytes" INTEGER NOT NULL,
    "sha256" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    CONSTRAINT "Attachment_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization" ("id") ON DELETE SET NULL ON UPDATE CASCADE,
    CONSTRAINT "Attachment_conversationId_fkey" FOREIGN KEY ("conversationId") REFERENCES "Conversation" ("id") ON DELETE SET NULL ON UPDATE CASCADE
);

-- RedefineTables
PRAGMA defer_foreign_keys=ON;
PRAGMA foreign_keys=OFF;
CREATE TABLE "new_ApiKey" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "organizationId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "role" TEXT NOT NULL,
    "isOperator" BOOLEAN NOT NULL DEFAULT false,
    "agentIds" JSONB,
    "mayActForContacts" BOOLEAN NOT NULL DEFAULT false,
    "hash" TEXT NOT NULL,
    "hint" TEXT NOT NULL,
    "lastUsedAt" DATETIME,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    CONSTRAINT "ApiKey_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
INSERT INTO "new_ApiKey" ("createdAt", "hash", "hint", "id", "isOperator", "lastUsedAt", "name", "organizationId", "role") SELECT "createdAt", "hash", "hint", "id", "isOperator", "lastUsedAt", "name", "organizationId", "role" FROM "ApiKey";
DROP TABLE "ApiKey";
ALTER TABLE "new_ApiKey" RENAME TO "ApiKey";
CREATE UNIQUE INDEX "ApiKey_hash_key" ON "ApiKey"("hash");
CREATE INDEX "ApiKey_organizationId_idx" ON "ApiKey"("organizationId");
CREATE TABLE "new_Contact" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "organizationId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "sourceId" TEXT,
    "email" TEXT,
    "phoneNumber" TEXT,
    "metadata" JSONB NOT NULL,
    "tokenVersion" INTEGER NOT NULL DEFAULT 0,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" DATETIME NOT NULL,
    CONSTRAINT "Contact_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
INSERT INTO "new_Contact" ("createdAt", "email", "id", "metadata", "name", "organizationId", "phoneNumber", "sourceId", "updatedAt") SELECT "createdAt", "email", "id", "metadata", "name", "organizationId", "phoneNumber", "sourceId", "updatedAt" FROM "Contact";
DROP TABLE "Contact";
ALTER TABLE "new_Contact" RENAME TO "Contact";
CREATE INDEX "Contact_organizationId_createdAt_id_idx" ON "Contact"("organizationId", "createdAt", "id");
CREATE INDEX "Contact_by_name" ON "Contact"("organizationId", "name", "id", "sourceId", "email", "phoneNumber");
CREATE UNIQUE INDEX "Contact_organizationId_sourceId_key" ON "Contact"("organizationId", "sourceId");
PRAGMA foreign_keys=ON;
PRAGMA defer_foreign_keys=OFF;

-- CreateIndex
CREATE INDEX "LedgerEntry_organizationId_createdAt_idx" ON "LedgerEntry"("organizationId", "createdAt");

-- CreateIndex
CREATE INDEX "UsageTotal_by_tool" ON "UsageTotal"("organizationId", "toolId", "agentId", "day", "reads", "writes", "credits");

-- CreateIndex
CREATE INDEX "ContactUsageTotal_by_contact" ON "ContactUsageTotal"("organizationId", "contactId", "day", "reads", "writes", "credits");

-- CreateIndex
CREATE INDEX "Inbox_organizationId_idx" ON "Inbox"("organizationId");

-- CreateIndex
CREATE INDEX "Inbox_agentId_idx" ON "Inbox"("agentId");

-- CreateIndex
CREATE INDEX "Attachment_conversationId_createdAt_idx" ON "Attachment"("conversationId", "createdAt");

-- CreateIndex
CREATE INDEX "Attachment_organizationId_idx" ON "Attachment"("organizationId");

-- CreateIndex
CREATE INDEX "Conversation_inboxId_visitorId_contactId_organizationId_idx" ON "Conversation"("inboxId", "visitorId", "contactId", "organizationId");

-- CreateIndex
CREATE INDEX "Conversation_organizationId_inboxId_updatedAt_id_idx" ON "Conversation"("organizationId", "inboxId", "updatedAt", "id");

-- CreateIndex
CREATE INDEX "Conversation_contactId_organizationId_updatedAt_idx" ON "Conversation"("contactId", "organizationId", "updatedAt");

-- CreateIndex
CREATE INDEX "Conversation_organizationId_userId_inboxId_updatedAt_idx" ON "Conversation"("organizationId", "userId", "inboxId", "updatedAt");

-- CreateIndex
CREATE INDEX "Execution_by_time" ON "Execution"("organizationId", "createdAt", "status", "source", "serverToolName", "durationMs");

-- CreateIndex
CREATE INDEX "Execution_by_duration" ON "Execution"("organizationId", "durationMs", "createdAt", "status", "source", "serverToolName", "toolId", "agentId");

-- CreateIndex
CREATE INDEX "Execution_by_tool" ON "Execution"("organizationId", "toolId", "createdAt", "status", "source", "serverToolName", "durationMs", "agentId");

-- CreateIndex
CREATE INDEX "Execution_by_agent" ON "Execution"("organizationId", "agentId", "createdAt", "status", "source", "serverToolName", "durationMs");

-- CreateIndex
CREATE INDEX "Execution_by_contact" ON "Execution"("organizationId", "contactId", "createdAt") WHERE "contactId" IS NOT NULL;

-- CreateIndex
CREATE INDEX "Execution_by_conversation" ON "Execution"("organizationId", "conversationId", "createdAt") WHERE "conversationId" IS NOT NULL;

-- CreateIndex
CREATE INDEX "Grant_toolId_refusal_idx" ON "Grant"("toolId", "refusal");

-- CreateIndex
CREATE INDEX "Grant_toolId_id_organizationId_idx" ON "Grant"("toolId", "id", "organizationId");
