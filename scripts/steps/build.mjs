import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { postgresSchema } from './postgres-schema.mjs';
import { inRoot, readIfThere, runTool } from './shell.mjs';

const STAMP = 'dist/built-from';
const SOURCE_DIRECTORIES = ['app', 'components', 'lib', 'messages', 'scripts/steps'];
const SOURCE_FILES = [
  'prisma/schema.prisma',
  'package-lock.json',
  'next.config.mjs',
  'instrumentation-client.ts',
  'postcss.config.mjs',
  'tsconfig.json',
];

function sourceFingerprint() {
  const files = SOURCE_DIRECTORIES.flatMap((directory) =>
    readdirSync(inRoot(directory), { recursive: true, encoding: 'utf8' }).map((file) =>
      join(directory, file),
    ),
  ).filter((file) => !/\.test\.tsx?$|[\\/]generated[\\/]/.test(file) && statSync(inRoot(file)).isFile());
  const hash = createHash('sha256');
  for (const file of [...SOURCE_FILES, ...files.toSorted()])
    hash.update(file).update(readFileSync(inRoot(file)));
  return hash.digest('hex');
}

export function generateDatabaseClient() {
  const derived = inRoot('prisma/postgresql.prisma');
  writeFileSync(derived, postgresSchema(readFileSync(inRoot('prisma/schema.prisma'), 'utf8')));
  for (const schema of [inRoot('prisma/schema.prisma'), derived]) {
    // Generating needs no schema engine, and naming any file as one stops Prisma from downloading it.
    runTool('prisma/build/index.js', ['generate', '--no-hints', '--schema', schema], {
      PRISMA_SCHEMA_ENGINE_BINARY: process.execPath,
    });
  }
  rmSync(derived);
}

export async function bundleServer() {
  const esbuild = await import('esbuild');
  rmSync(inRoot('dist'), { recursive: true, force: true });
  await esbuild.build({
    absWorkingDir: inRoot(),
    entryPoints: ['lib/server/command.ts'],
    outdir: 'dist',
    outExtension: { '.js': '.mjs' },
    bundle: true,
    splitting: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
    target: 'node20',
    logLevel: 'warning',
  });
  await esbuild.build({
    absWorkingDir: inRoot(),
    entryPoints: ['components/widget/embed/main.ts'],
    outfile: 'dist/embed.min.js',
    bundle: true,
    minify: true,
    format: 'iife',
    target: 'es2022',
    logLevel: 'warning',
  });
}

/** Next.js notes where it was built. Serving needs none of that, and a package should not tell. */
function forgetBuildDirectory() {
  const file = inRoot('.next/required-server-files.json');
  writeFileSync(file, readFileSync(file, 'utf8').replaceAll(JSON.stringify(resolve(inRoot())), '"."'));
}

export async function ensureBuilt() {
  const fingerprint = sourceFingerprint();
  if (readIfThere(STAMP) === fingerprint && readIfThere('.next/BUILD_ID')) return;
  console.log('Building…');
  generateDatabaseClient();
  await bundleServer();
  runTool('next/dist/bin/next', ['build'], {
    NODE_ENV: 'production',
    // Replicas that each build the same source must agree on the ids of the build and its actions. The key salts
    // those and is no secret: it would encrypt only what an inline action closes over, and there is none.
    PATCHBAY_BUILD_ID: fingerprint.slice(0, 20),
    NEXT_SERVER_ACTIONS_ENCRYPTION_KEY: Buffer.from(fingerprint, 'hex').toString('base64'),
  });
  forgetBuildDirectory();
  writeFileSync(inRoot(STAMP), fingerprint);
}
