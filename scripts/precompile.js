// Builds a program and its bytecode, for apps/cli/src/precompiled.ts to run.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';
import { build } from 'esbuild';
import { bundling, root, withoutSideEffects } from './bundling.js';

export async function precompile(entryPoint, outfile) {
  // Node takes bytecode only for a script, and not for an ES module.
  const { outputFiles } = await build({
    ...bundling,
    plugins: [...bundling.plugins, withoutSideEffects],
    entryPoints: [entryPoint],
    format: 'cjs',
    define: { 'import.meta.url': 'moduleUrl' },
    write: false,
  });
  // A script that comes from bytecode cannot import, so it is given a function that does.
  const body = outputFiles[0].text.replace(/\bimport\((?=")/g, 'importModule(');
  const source = `(function (require, importModule, moduleUrl) {${body}})`;

  // Otherwise V8 would compile a function only when it is first called.
  setFlagsFromString('--no-lazy');
  const script = new Script(source);
  setFlagsFromString('--lazy');
  await writeFile(join(root, outfile), source);
  await writeFile(join(root, `${outfile}.bytecode`), script.createCachedData());
}
