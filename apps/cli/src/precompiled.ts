import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { Script } from 'node:vm';

/** What scripts/precompile.js makes of a program. */
type Program = (
  require: NodeJS.Require,
  importModule: (name: string) => Promise<unknown>,
  moduleUrl: string,
) => void;

/**
 * Runs a program from the bytecode that the build left beside it, so that it need not be parsed.
 * V8 ignores the bytecode of another version of itself, and then compiles the text as usual.
 */
export function runPrecompiled(url: URL): void {
  const script = new Script(readFileSync(url, 'utf8'), {
    filename: url.href,
    cachedData: readFileSync(new URL(`${url.href}.bytecode`)),
  });
  const program = script.runInThisContext() as Program;
  program(createRequire(url), (name) => import(name), url.href);
}
