import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { transform } from '@swc/core';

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

/** esbuild options that inline the workspace's libraries and leave npm packages as imports. */
export const bundling = {
  absWorkingDir: root,
  tsconfig: 'tsconfig.base.json',
  bundle: true,
  packages: 'external',
  platform: 'node',
  format: 'esm',
  target: 'node20',
  logLevel: 'warning',
  plugins: [decoratorMetadata],
};
