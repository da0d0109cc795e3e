import { execFileSync } from 'node:child_process';
import { chmod, copyFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { build } from 'esbuild';
import { build as buildWeb } from 'vite';
import { bundling, fileOf, INLINED, root } from './bundling.js';
import { precompile } from './precompile.js';
import { buildPythonIndex } from './wheel.js';

await rm(join(root, 'dist'), { recursive: true, force: true });
// Entry points and their shared chunks lie side by side, so any can find another by its name.
await build({
  ...bundling,
  entryPoints: {
    cli: 'apps/cli/src/main.ts',
    verbs: 'apps/cli/src/verbs-main.ts',
    api: 'apps/api/src/main.ts',
    worker: 'apps/worker/src/main.ts',
    scorer: 'apps/worker/src/scorer/main.ts',
    metrics: 'libs/metrics/src/index.ts',
    watchdog: 'apps/worker/src/scorer/watchdog.ts',
  },
  outdir: 'dist',
  splitting: true,
});
// In a build of its own, `holdout score` shares no chunk with code that only others need.
await precompile('apps/cli/src/score-main.ts', 'dist/score.cjs');
await chmod(join(root, 'dist/cli.js'), 0o755);
for (const name of Object.keys(INLINED)) {
  await copyFile(fileOf(name, 'LICENSE'), join(root, `dist/LICENSE.${name}`));
}

await buildWeb({ root: join(root, 'apps/web'), logLevel: 'warn' });
await buildPythonIndex(join(root, 'dist/python'));

// The types of `holdout/metrics`.
const tsc = join(root, 'node_modules/typescript/bin/tsc');
execFileSync(process.execPath, [tsc, '-p', join(root, 'libs/metrics/tsconfig.types.json')], {
  stdio: ['ignore', 2, 2],
});
