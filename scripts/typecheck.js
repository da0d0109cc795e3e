// Type-checks some folders and what they import: node scripts/typecheck.js FOLDER...
// tsc takes folders only from a tsconfig file. This writes one, so that no project needs its own.
import { spawnSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';

const config = resolve(`node_modules/.cache/holdout/tsconfig.${process.pid}.json`);
const include = process.argv.slice(2).map((folder) => resolve(folder));
mkdirSync(dirname(config), { recursive: true });
writeFileSync(config, JSON.stringify({ extends: resolve('tsconfig.base.json'), include }));
const tsc = ['node_modules/typescript/bin/tsc', '-p', config];
process.exitCode = spawnSync(process.execPath, tsc, { stdio: 'inherit' }).status ?? 1;
rmSync(config);
