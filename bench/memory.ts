// Peak memory of the server and its scorer, on Linux: npm run bench:memory
import { execFileSync, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import {
  writeSyntheticBenchmark,
  writeSyntheticEntry,
} from '../apps/cli/src/demo/synthetic-glue.js';

const folder = mkdtempSync(join(tmpdir(), 'holdout-bench-'));
const token = randomBytes(16).toString('hex');
const env = { PORT: '0', HOLDOUT_DATA: join(folder, 'data'), HOLDOUT_ADMIN_TOKEN: token };
const server = spawn(process.execPath, ['dist/cli.js', 'serve'], { env });

const megabytes = (pid: number, field: 'VmRSS' | 'VmHWM'): number =>
  Math.round(
    Number(
      new RegExp(`${field}:\\s+(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1],
    ) * 1.024e-3,
  );

try {
  const url = /http:\S+/.exec(String((await once(server.stdout, 'data'))[0]))?.[0];
  const holdout = (...args: string[]): unknown =>
    execFileSync(process.execPath, ['dist/cli.js', ...args], {
      env: { HOLDOUT_URL: url, HOLDOUT_TOKEN: token },
      stdio: 'pipe',
    });
  const submit = (path: string, ...flags: string[]): unknown =>
    holdout('submit', 'synthetic-glue', join(folder, path), '--name', 'bench', ...flags);
  const pid = server.pid as number;

  await writeSyntheticBenchmark(join(folder, 'glue'), { sizes: 'full' });
  await writeSyntheticEntry(join(folder, 'entry'), { sizes: 'full', name: 'bench', skill: 0.8 });
  holdout('benchmark', 'push', join(folder, 'glue'));
  const scorer = Number(execFileSync('pgrep', ['-P', String(pid)]).toString());
  console.log(`Scorer, importing full-size GLUE: ${megabytes(scorer, 'VmHWM')} MB peak`);
  writeFileSync(`/proc/${scorer}/clear_refs`, '5');
  for (let round = 0; round < 10; round++) submit('entry');
  console.log(`Scorer, 10 entries after that: ${megabytes(scorer, 'VmHWM')} MB peak`);

  for (const size of [2, 60, 250]) {
    writeFileSync(join(folder, 'noise.zip'), randomBytes(size * 1e6));
    // Resets the peak to the present size.
    writeFileSync(`/proc/${pid}/clear_refs`, '5');
    const before = megabytes(pid, 'VmRSS');
    submit('noise.zip', '--no-wait');
    console.log(`Server, upload of ${size} MB: peak ${megabytes(pid, 'VmHWM') - before} MB higher`);
  }
} finally {
  server.kill('SIGINT');
  await once(server, 'close');
  rmSync(folder, { recursive: true });
}
