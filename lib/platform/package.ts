import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

// Resolving the package by its own name finds the same root from the sources and from the bundle.
const require = createRequire(import.meta.url);
const root = dirname(require.resolve('patchbay-mcp/package.json'));

export const VERSION = (require('patchbay-mcp/package.json') as { version: string }).version;

export function packagePath(...segments: string[]): string {
  return join(root, ...segments);
}
