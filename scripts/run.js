// Runs a TypeScript file that imports the workspace's libraries: node scripts/run.js FILE [ARG...]
import { join, parse } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { bundling, root } from './bundling.js';

const [entry] = process.argv.splice(2, 1);
const outfile = join(root, 'node_modules/.cache/holdout', `${parse(entry).name}.mjs`);
await build({ ...bundling, entryPoints: [entry], outfile });
await import(pathToFileURL(outfile).href);
