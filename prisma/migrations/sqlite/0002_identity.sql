-- DropIndex
DROP INDEX "Execution_organizationId_createdAt_idx";

-- DropIndex
DROP INDEX "Execution_organizationId_toolId_createdAt_idx";

-- AlterTable
ALTER TABLE "AuditEvent" ADD COLUMN "details" JSONB;

-- CreateTable
CREATE TABLE "OidcAccount" (
    "issuer" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "userId" TEXT NOT NULL,

    PRIMARY KEY ("issuer", "subject"),
    CONSTRAINT "OidcAccount_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Invitation" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "organizationId" TEXT NOT NULL,
    "email" TEXT NOT NULL,
    "role" TEXT NOT NULL,
    "tokenHash" TEXT NOT NULL,
    "invitedById" TEXT NOT NULL,
    "expiresAt" DATETIME NOT NULL,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    CONSTRAINT "Invitation_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "CertificateException" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "hostname" TEXT NOT NULL,
    "toolId" TEXT,
    "trust" TEXT NOT NULL,
    "certificate" TEXT NOT NULL,
    "note" TEXT NOT NULL DEFAULT '',
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    CONSTRAINT "CertificateException_toolId_fkey" FOREIGN KEY ("toolId") REFERENCES "Tool" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Contact" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "organizationId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "sourceId" TEXT,
    "email" TEXT,
    "phoneNumber" TEXT,
    "metadata" JSONB NOT NULL,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" DATETIME NOT NULL,
    CONSTRAINT "Contact_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Credential" (
    "organizationId" TEXT NOT NULL,
    "contactId" TEXT NOT NULL,
    "toolId" TEXT NOT NULL,
    "sealedHeaders" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" DATETIME NOT NULL,

    PRIMARY KEY ("contactId", "toolId"),
    CONSTRAINT "Credential_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Credential_toolId_fkey" FOREIGN KEY ("toolId") REFERENCES "Tool" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Credential_contactId_fkey" FOREIGN KEY ("contactId") REFERENCES "Contact" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "RegistryEntry" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "organizationId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "sealedUrl" TEXT NOT NULL,
    "authType" TEXT NOT NULL,
    "oauthClientId" TEXT,
    "sealedClientSecret" TEXT,
    "clientIssuer" TEXT,
    "authorizationServerUrl" TEXT,
    "resourceIdentifier" TEXT,
    "omitResource" BOOLEAN NOT NULL DEFAULT false,
    "scope" TEXT,
    "extraAuthorizeParams" JSONB NOT NULL,
    "cspAllowedOrigins" JSONB NOT NULL,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" DATETIME NOT NULL,
    CONSTRAINT "RegistryEntry_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "OAuthClient" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "organizationId" TEXT NOT NULL,
    "issuer" TEXT NOT NULL,
    "sealedRegistration" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    CONSTRAINT "OAuthClient_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Grant" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "organizationId" TEXT NOT NULL,
    "toolId" TEXT NOT NULL,
    "holderId" TEXT NOT NULL,
    "contactId" TEXT,
    "memberId" TEXT,
    "sealedTokens" TEXT NOT NULL,
    "scope" TEXT,
    "wantedScope" TEXT,
    "refusal" TEXT,
    "version" INTEGER NOT NULL DEFAULT 0,
    "refreshLeaseUntil" DATETIME,
    "expiresAt" DATETIME,
    "refreshedAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    CONSTRAINT "Grant_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Grant_toolId_fkey" FOREIGN KEY ("toolId") REFERENCES "Tool" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Grant_contactId_fkey" FOREIGN KEY ("contactId") REFERENCES "Contact" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Grant_memberId_fkey" FOREIGN KEY ("memberId") REFERENCES "Member" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "AuthorizationFlow" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "organizationId" TEXT NOT NULL,
    "toolId" TEXT NOT NULL,
    "holderId" TEXT NOT NULL,
    "contactId" TEXT,
    "memberId" TEXT,
    "stateHash" TEXT NOT NULL,
    "sealedDetails" TEXT NOT NULL,
    "returnedAt" DATETIME,
    "codeHash" TEXT,
    "expiresAt" DATETIME NOT NULL,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    CONSTRAINT "AuthorizationFlow_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "AuthorizationFlow_toolId_fkey" FOREIGN KEY ("toolId") REFERENCES "Tool" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "AuthorizationFlow_contactId_fkey" FOREIGN KEY ("contactId") REFERENCES "Contact" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "AuthorizationFlow_memberId_fkey" FOREIGN KEY ("memberId") REFERENCES "Member" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- RedefineTables
PRAGMA defer_foreign_keys=ON;
PRAGMA foreign_keys=OFF;
CREATE TABLE "new_Tool" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "organizationId" TEXT NOT NULL,
    "displayName" TEXT NOT NULL,
    "name" TEXT,
    "description" TEXT NOT NULL DEFAULT '',
    "prompt" TEXT NOT NULL DEFAULT '',
    "sealedUrl" TEXT NOT NULL,
    "sealedHeaders" TEXT NOT NULL,
    "authSubject" TEXT NOT NULL DEFAULT 'shared',
    "isActive" BOOLEAN NOT NULL DEFAULT true,
    "sessionMode" TEXT NOT NULL DEFAULT 'reuse',
    "timeoutSeconds" INTEGER NOT NULL DEFAULT 30,
    "onDefinitionChange" TEXT NOT NULL DEFAULT 'hold',
    "allowedTools" JSONB,
    "allowsNone" BOOLEAN NOT NULL DEFAULT false,
    "pinnedDefinitions" JSONB NOT NULL,
    "seenNames" JSONB NOT NULL,
    "status" TEXT NOT NULL,
    "lastError" TEXT,
    "serverToolCount" INTEGER NOT NULL DEFAULT 0,
    "enabledCount" INTEGER NOT NULL DEFAULT 0,
    "changedCount" INTEGER NOT NULL DEFAULT 0,
    "checkedAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    CONSTRAINT "Tool_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
INSERT INTO "new_Tool" ("allowedTools", "changedCount", "checkedAt", "createdAt", "description", "displayName", "enabledCount", "id", "isActive", "lastError", "name", "onDefinitionChange", "organizationId", "pinnedDefinitions", "prompt", "sealedHeaders", "sealedUrl", "seenNames", "serverToolCount", "sessionMode", "status", "timeoutSeconds", "updatedAt") SELECT "allowedTools", "changedCount", "checkedAt", "createdAt", "description", "displayName", "enabledCount", "id", "isActive", "lastError", "name", "onDefinitionChange", "organizationId", "pinnedDefinitions", "prompt", "sealedHeaders", "sealedUrl", "seenNames", "serverToolCount", "sessionMode", "status", "timeoutSeconds", "updatedAt" FROM "Tool";
DROP TABLE "Tool";
ALTER TABLE "new_Tool" RENAME TO "Tool";
CREATE INDEX "Tool_organizationId_idx" ON "Tool"("organizationId");
CREATE TABLE "new_Conversation" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "organizationId" TEXT NOT NULL,
    "agentId" TEXT NOT NULL,
    "userId" TEXT,
    "contactId" TEXT,
    "isAnonymous" BOOLEAN NOT NULL DEFAULT false,
    "title" TEXT NOT NULL DEFAULT '',
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" DATETIME NOT NULL,
    CONSTRAINT "Conversation_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Conversation_agentId_fkey" FOREIGN KEY ("agentId") REFERENCES "Agent" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Conversation_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Conversation_contactId_fkey" FOREIGN KEY ("contactId") REFERENCES "Contact" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
INSERT INTO "new_Conversation" ("agentId", "createdAt", "id", "organizationId", "title", "updatedAt", "userId") SELECT "agentId", "createdAt", "id", "organizationId", "title", "updatedAt", "userId" FROM "Conversation";
DROP TABLE "Conversation";
ALTER TABLE "new_Conversation" RENAME TO "Conversation";
CREATE INDEX "Conversation_contactId_idx" ON "Conversation"("contactId");
CREATE INDEX "Conversation_organizationId_userId_updatedAt_idx" ON "Conversation"("organizationId", "userId", "updatedAt");
CREATE INDEX "Conversation_agentId_idx" ON "Conversation"("agentId");
PRAGMA foreign_keys=ON;
PRAGMA defer_foreign_keys=OFF;

-- CreateIndex
CREATE INDEX "OidcAccount_userId_idx" ON "OidcAccount"("userId");

-- CreateIndex
CREATE UNIQUE INDEX "Invitation_tokenHash_key" ON "Invitation"("tokenHash");

-- CreateIndex
CREATE UNIQUE INDEX "Invitation_organizationId_email_key" ON "Invitation"("organizationId", "email");

-- CreateIndex
CREATE INDEX "CertificateException_toolId_idx" ON "CertificateException"("toolId");

-- CreateIndex
CREATE INDEX "Contact_organizationId_createdAt_idx" ON "Contact"("organizationId", "createdAt");

-- CreateIndex
CREATE UNIQUE INDEX "Contact_organizationId_sourceId_key" ON "Contact"("organizationId", "sourceId");

-- CreateIndex
CREATE INDEX "Credential_toolId_idx" ON "Credential"("toolId");

-- CreateIndex
CREATE INDEX "RegistryEntry_organizationId_idx" ON "RegistryEntry"("organizationId");

-- CreateIndex
CREATE UNIQUE INDEX "OAuthClient_organizationId_issuer_key" ON "OAuthClient"("organizationId", "issuer");

-- CreateIndex
CREATE INDEX "Grant_contactId_idx" ON "Grant"("contactId");

-- CreateIndex
CREATE INDEX "Grant_memberId_idx" ON "Grant"("memberId");

-- CreateIndex
CREATE UNIQUE INDEX "Grant_toolId_holderId_key" ON "Grant"("toolId", "holderId");

-- CreateIndex
CREATE UNIQUE INDEX "AuthorizationFlow_stateHash_key" ON "AuthorizationFlow"("stateHash");

-- CreateIndex
CREATE INDEX "AuthorizationFlow_toolId_holderId_idx" ON "AuthorizationFlow"("toolId", "holderId");

-- CreateIndex
CREATE INDEX "AuthorizationFlow_contactId_idx" ON "AuthorizationFlow"("contactId");

-- CreateIndex
CREATE INDEX "AuthorizationFlow_memberId_idx" ON "AuthorizationFlow"("memberId");

-- CreateIndex
CREATE INDEX "Execution_organizationId_createdAt_source_serverToolName_idx" ON "Execution"("organizationId", "createdAt", "source", "serverToolName");

-- CreateIndex
CREATE INDEX "Execution_organizationId_toolId_createdAt_status_idx" ON "Execution"("organizationId", "toolId", "createdAt", "status");

-- CreateIndex
CREATE INDEX "Execution_organizationId_durationMs_idx" ON "Execution"("organizationId", "durationMs");

-- CreateIndex
CREATE INDEX "Execution_organizationId_contactId_createdAt_idx" ON "Execution"("organizationId", "contactId", "createdAt");
