import { chmod, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { build } from 'esbuild';
import { bundling, root } from './bundling.js';

await rm(join(root, 'dist'), { recursive: true, force: true });
// Entry points and their shared chunks lie side by side, so any can find another by its name.
await build({
  ...bundling,
  entryPoints: {
    cli: 'apps/cli/src/main.ts',
    api: 'apps/api/src/main.ts',
    worker: 'apps/worker/src/main.ts',
    scorer: 'apps/worker/src/scorer/main.ts',
    watchdog: 'apps/worker/src/scorer/watchdog.ts',
  },
  outdir: 'dist',
  splitting: true,
});
await chmod(join(root, 'dist/cli.js'), 0o755);
