import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { defineConfig } from 'vite';

/** The server sends these in place of the files, and compresses nothing itself. */
const precompress = {
  name: 'precompress',
  writeBundle({ dir }) {
    for (const name of readdirSync(join(dir, 'assets'))) {
      const path = join(dir, 'assets', name);
      writeFileSync(`${path}.gz`, gzipSync(readFileSync(path), { level: 9 }));
    }
  },
};

export default defineConfig({
  resolve: { tsconfigPaths: true },
  build: {
    outDir: '../../dist/web',
    emptyOutDir: true,
    // The content security policy allows no data: address.
    assetsInlineLimit: 0,
    rolldownOptions: {
      input: ['index.html', 'embed.html'].map((name) => join(import.meta.dirname, name)),
      // "use client" means nothing where no server renders.
      checks: { moduleLevelDirective: false },
    },
  },
  plugins: [precompress],
  server: { proxy: { '/api': process.env.HOLDOUT_URL ?? 'http://127.0.0.1:3000' } },
});
