// Runs in the browser before any page's code. zod would try `eval`, which the pages' policy forbids, and
// `z.config` would put zod into the pages that do without it.
Object.assign(globalThis, { __zod_globalConfig: { jitless: true } });
