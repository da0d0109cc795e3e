// Compiles AssemblyScript (`.as`) for esbuild and Jest, to a module that exports WebAssembly's bytes.
import { createHash, randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';

// Once any memory has grown, V8 recompiles all code that uses typed arrays, and it runs more slowly.
// So a memory starts with 8 MiB, of which only the pages that are written cost anything.
const OPTIONS = { optimizeLevel: 3, runtime: 'stub', enable: ['simd'], initialMemory: 128 };
const CACHE = new URL('../node_modules/.cache/holdout/', import.meta.url);

function keyOf(source) {
  const { version } = createRequire(import.meta.url)('assemblyscript/package.json');
  return createHash('sha256')
    .update(JSON.stringify([version, OPTIONS, source]))
    .digest('hex');
}

async function compile(source) {
  const { compileString } = await import('assemblyscript/asc');
  const { error, stderr, binary } = await compileString(source, OPTIONS);
  if (error) throw new Error(`AssemblyScript: ${error.message}\n${stderr}`);
  return binary;
}

/** The compiler takes seconds to start, so what it makes is cached. */
export async function compileAssembly(source) {
  const cached = new URL(`${keyOf(source)}.wasm`, CACHE);
  if (!existsSync(cached)) {
    // Jest's workers may compile at once, and none must read half a file.
    const partial = new URL(randomUUID(), CACHE);
    await mkdir(CACHE, { recursive: true });
    await writeFile(partial, await compile(source));
    await rename(partial, cached);
  }
  return `export default new Uint8Array([${(await readFile(cached)).join()}]);`;
}

/** Jest's transformer. */
export default {
  getCacheKey: keyOf,
  processAsync: async (source) => ({ code: await compileAssembly(source) }),
};
