import { join } from 'node:path';
import { repositoryRoot } from '@holdout/testing';
import { Child, cleanUp, temporaryFolder, type Env } from './children.js';

export { Child, eventually, freePort, temporaryFolder, type Env } from './children.js';

afterAll(cleanUp);

/**
 * Keeps V8 from optimising WebAssembly. Optimising PGlite costs a server about half of its CPU time
 * in a test, and the server ends before that pays off.
 */
export const QUICK_WASM = '--liftoff-only';

/** Starts the built command with only the given variables, so that no real site is ever reached. */
export function startHoldout(args: string[], env: Env = {}, cwd?: string) {
  const cli = process.env.HOLDOUT_TEST_CLI ?? join(repositoryRoot, 'dist/cli.js');
  return new Child(process.execPath, [QUICK_WASM, cli, ...args], {
    env: { XDG_CONFIG_HOME: temporaryFolder(), ...env },
    cwd,
  });
}

export async function holdout(args: string[], env: Env = {}, cwd?: string, input = '') {
  const child = startHoldout(args, env, cwd);
  child.process.stdin.end(input);
  const code = await child.exit;
  const { stdout, stderr } = child;
  return { code, stdout, stderr, json: args.includes('--json') ? JSON.parse(stdout) : undefined };
}
