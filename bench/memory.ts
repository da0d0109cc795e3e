// Peak memory of the server and its scorer, on Linux: npm run bench:memory
import { randomBytes } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  writeSyntheticBenchmark,
  writeSyntheticEntry,
} from '../apps/cli/src/demo/synthetic-glue.js';
import { temporaryFolder } from '../e2e/support/children.js';
import { resetPeak, residentBytes, scorersOf, withServer } from './server.js';

const peakMegabytes = (pid: number): number => Math.round(residentBytes(pid, 'peak') / 1e6);

await withServer('embedded', async ({ api, worker, holdout }) => {
  const folder = temporaryFolder();
  const submit = (path: string, ...flags: string[]): void =>
    holdout('submit', 'synthetic-glue', join(folder, path), '--name', 'bench', ...flags);

  await writeSyntheticBenchmark(join(folder, 'glue'), { sizes: 'full' });
  await writeSyntheticEntry(join(folder, 'entry'), { sizes: 'full', name: 'bench', skill: 0.8 });
  holdout('benchmark', 'push', join(folder, 'glue'));
  const [scorer] = scorersOf(worker);
  console.log(`Scorer, importing full-size GLUE: ${peakMegabytes(scorer)} MB peak`);
  resetPeak(scorer);
  for (let round = 0; round < 10; round++) submit('entry');
  console.log(`Scorer, 10 entries after that: ${peakMegabytes(scorer)} MB peak`);

  for (const size of [2, 60, 250]) {
    writeFileSync(join(folder, 'noise.zip'), randomBytes(size * 1e6));
    resetPeak(api);
    const before = peakMegabytes(api);
    submit('noise.zip', '--no-wait');
    console.log(`Server, upload of ${size} MB: peak ${peakMegabytes(api) - before} MB higher`);
  }
});
