import { readFileSync, statSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join, resolve } from 'node:path';
import { inRoot, output } from '../steps/shell.mjs';

const MAX_BYTES = 6_000_000;
const UNWANTED = /\.(map|tsx?|db|key)$|(^|\/)(cache|node_modules|\.env[^/]*)(\/|$)/;
/** Nothing imports them by name. Next.js needs them beside it. */
const PEERS = ['react', 'react-dom'];

/**
 * The packages that Node.js loads for these modules. What the pages use is inside Next.js's build.
 * @param {string[]} modules
 */
async function packagesImportedBy(modules) {
  const { build } = await import('esbuild');
  const { metafile } = await build({
    entryPoints: modules,
    outdir: 'unused',
    write: false,
    metafile: true,
    bundle: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
  });
  return Object.values(metafile.inputs)
    .flatMap(({ imports }) => imports)
    .filter(({ external, path }) => external && !isBuiltin(path))
    .map(({ path }) => path.split('/', path.startsWith('@') ? 2 : 1).join('/'));
}

/**
 * @param {string} tarball
 * @param {string} scratch
 */
export async function faultsOfTarball(tarball, scratch) {
  output('tar', ['-xzf', tarball, '-C', scratch]);
  const files = output('tar', ['-tzf', tarball]).split('\n');
  const read = (/** @type {string} */ file) => readFileSync(join(scratch, file), 'utf8');
  const { size } = statSync(tarball);
  console.log(`The package has ${files.length} files in ${(size / 1e6).toFixed(1)} MB.`);

  const modules = files.filter((file) => /^package\/(dist|lib|examples)\/.*\.mjs$/.test(file));
  const needed = new Set([
    ...(await packagesImportedBy(modules.map((file) => join(scratch, file)))),
    ...PEERS,
  ]);
  const declared = Object.keys(JSON.parse(read('package/package.json')).dependencies);
  return [
    ...(size > MAX_BYTES ? [`The package is over ${MAX_BYTES / 1e6} MB.`] : []),
    ...files.filter((file) => UNWANTED.test(file)).map((file) => `${file} does not belong in the package.`),
    ...files
      .filter((file) => read(file).includes(resolve(inRoot())))
      .map((file) => `${file} names this checkout.`),
    ...[...needed]
      .filter((name) => !declared.includes(name))
      .map((name) => `${name} is missing from dependencies.`),
    ...declared
      .filter((name) => !needed.has(name))
      .map((name) => `${name} never runs, so it belongs in devDependencies.`),
  ];
}
