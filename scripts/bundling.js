import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { transform } from '@swc/core';
import { compileAssembly } from './assembly.js';

export const root = fileURLToPath(new URL('..', import.meta.url));

/** Nest injects by the parameter types in decorator metadata, which esbuild cannot emit. */
const decoratorMetadata = {
  name: 'decorator-metadata',
  setup(build) {
    build.onLoad({ filter: /\.ts$/ }, async ({ path }) => {
      const source = await readFile(path, 'utf8');
      if (!source.includes('@nestjs/')) return undefined;
      const { code } = await transform(source, { filename: path, cwd: root, sourceMaps: 'inline' });
      return { contents: code };
    });
  },
};

const assemblyScript = {
  name: 'assemblyscript',
  setup(build) {
    build.onLoad({ filter: /\.as$/ }, async ({ path }) => ({
      contents: await compileAssembly(await readFile(path, 'utf8')),
    }));
  },
};

/**
 * Packages to bundle, each with the path of its ES module. They have about a hundred files each, and
 * loading those one by one would take a sixth of the time of `holdout score`.
 */
export const INLINED = { zod: 'index.js', yaml: 'browser/index.js' };

const inlinedPackages = {
  name: 'inlined-packages',
  setup(build) {
    const filter = new RegExp(`^(${Object.keys(INLINED).join('|')})$`);
    build.onResolve({ filter }, ({ path }) => ({ path: fileOf(path, INLINED[path]) }));
    // Leave out zod's translations, which are half of its size. It imports English separately.
    build.onLoad({ filter: /zod.v4.locales.index\.js$/ }, () => ({ contents: 'export {};' }));
  },
};

/** Lets esbuild leave out each of our files from which nothing is used, though an index names it. */
export const withoutSideEffects = {
  name: 'without-side-effects',
  setup(build) {
    build.onResolve({ filter: /^\./ }, async ({ path, kind, resolveDir, pluginData }) =>
      pluginData || resolveDir.includes('node_modules')
        ? undefined
        : {
            ...(await build.resolve(path, { kind, resolveDir, pluginData: true })),
            sideEffects: false,
          },
    );
  },
};

export const fileOf = (name, file) =>
  fileURLToPath(new URL(file, import.meta.resolve(`${name}/package.json`)));

/** esbuild options that inline the workspace's libraries and leave other npm packages as imports. */
export const bundling = {
  absWorkingDir: root,
  tsconfig: 'tsconfig.base.json',
  bundle: true,
  packages: 'external',
  platform: 'node',
  format: 'esm',
  target: 'node20',
  logLevel: 'warning',
  plugins: [decoratorMetadata, assemblyScript, inlinedPackages],
};
