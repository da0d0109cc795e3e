import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { repositoryRoot } from '@holdout/testing';
import { folderOf } from '../support/files.js';
import { Child } from '../support/processes.js';

const read = (path: string) => readFileSync(join(repositoryRoot, path), 'utf8');

/** Nx starts sooner when its plugins share its process. */
const env = { ...process.env, NX_ISOLATE_PLUGINS: 'false' };

async function run(cwd: string, program: string, ...args: string[]) {
  const child = new Child(process.execPath, [join(repositoryRoot, program), ...args], { cwd, env });
  return { code: await child.exit, stdout: child.stdout, stderr: child.stderr };
}

describe('nx affected', () => {
  it.each([
    ['libs/metrics/src/index.ts', ['benchmark', 'worker', 'api', 'cli', 'e2e'], ['formats', 'web']],
    ['apps/web/index.html', ['web', 'e2e'], ['api', 'worker']],
    ['migrations/index.ts', ['backend', 'worker', 'e2e'], ['benchmark']],
    ['jest.config.js', ['metrics', 'web', 'e2e'], []],
    ['docs/tutorial.md', ['cli', 'e2e'], ['worker']],
  ])('takes a change to %s to reach %j and not %j', async (file, reached, spared) => {
    const args = ['show', 'projects', '--affected', `--files=${file}`, '--json'];
    const { stdout } = await run(repositoryRoot, 'node_modules/.bin/nx', ...args);
    const affected: string[] = JSON.parse(stdout);
    expect(affected).toEqual(expect.arrayContaining(reached));
    expect(affected.filter((name) => spared.includes(name))).toEqual([]);
  });
});

it("has every variable that tests read among the inputs of Nx's cache", () => {
  const code = ['apps', 'libs', 'e2e', 'testing']
    .flatMap((folder) =>
      readdirSync(join(repositoryRoot, folder), { recursive: true, encoding: 'utf8' }).map((name) =>
        join(folder, name),
      ),
    )
    .filter((path) => path.endsWith('.ts') && !path.includes('/src/'));
  const variables = code.flatMap(
    (path) => read(path).match(/(?<=process\.env\.)HOLDOUT_\w+/g) ?? [],
  );
  const inputs = JSON.parse(read('nx.json')).namedInputs.tests.map(({ env }) => env);
  expect(variables).toContain('HOLDOUT_TEST_STACK');
  expect(variables.filter((name) => !inputs.includes(name))).toEqual([]);
});

describe('the check of imports', () => {
  /** Each file of libs/benchmark/src is given as the modules that it imports types from. */
  function check(imports: Record<string, string[]>) {
    const files = Object.entries(imports).map(([name, modules]) => [
      `libs/benchmark/src/${name}.ts`,
      modules.map((module, at) => `import type { T as T${at} } from '${module}';\n`).join('') +
        'export type T = string;',
    ]);
    const tsconfig = { 'tsconfig.base.json': read('tsconfig.base.json') };
    const folder = folderOf({ ...tsconfig, ...Object.fromEntries(files) });
    return run(folder, 'scripts/imports.js', 'libs');
  }

  it('passes imports that point one way', async () => {
    const imports = { index: ['./scoring/a.js'], 'scoring/a': ['../model/b.js'], 'model/b': [] };
    expect(await check(imports)).toMatchObject({ code: 0, stderr: '' });
  });

  it('fails on each kind of fault, though only types are imported', async () => {
    const faults = {
      'Cycle of files': { index: ['./a.js'], a: ['@holdout/benchmark'] },
      'Cycle of folders': { 'b/in/x': ['../../c/x.js'], 'c/x': ['../b/out/x.js'], 'b/out/x': [] },
      'Against the order': { 'readers/a': ['../scoring/b.js'], 'scoring/b': [] },
      'Import not found': { d: ['./absent.js'] },
    };
    const { code, stderr } = await check(Object.assign({}, ...Object.values(faults)));
    expect(code).toBe(1);
    expect(Object.keys(faults).filter((fault) => !stderr.includes(fault))).toEqual([]);
  });
});
