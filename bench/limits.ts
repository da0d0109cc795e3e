// Seconds and peak memory to refuse input past each limit, on Linux: npm run bench:limits
import { deepStrictEqual } from 'node:assert';
import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { EXCESSES, MEMORY_CAPS, pushTarget } from '../e2e/support/excesses.js';

const folder = mkdtempSync(join(tmpdir(), 'holdout-bench-'));
const token = randomBytes(16).toString('hex');
const server = spawn(process.execPath, [process.env.HOLDOUT_TEST_CLI ?? 'dist/cli.js', 'serve'], {
  env: {
    ...MEMORY_CAPS,
    PORT: '0',
    HOLDOUT_DATA: folder,
    HOLDOUT_ADMIN_TOKEN: token,
    HOLDOUT_RATE_LIMIT: 'off',
    HOLDOUT_LOG_LEVEL: 'warn',
  },
  stdio: ['ignore', 'pipe', 'inherit'],
});
const pid = String(server.pid);

const scorers = (): string[] =>
  readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean);
const peakMib = (id: string): number =>
  Math.round(Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${id}/status`, 'utf8'))?.[1]) / 1024);

try {
  const url = String(/http:\S+/.exec(String((await once(server.stdout, 'data'))[0]))?.[0]);
  deepStrictEqual(await pushTarget({ url, token }), []);
  console.log(
    '| Input | Refused as | Seconds | Server, MiB | Rise | Scorer, MiB |\n|---|---|---|---|---|---|',
  );
  for (const { name, code, prepare } of EXCESSES) {
    const send = await prepare();
    // Resets each peak to the present size.
    for (const id of [pid, ...scorers()]) writeFileSync(`/proc/${id}/clear_refs`, '5');
    const [before, started] = [peakMib(pid), performance.now()];
    const codes = (await send({ url, token })).map((problem) => problem.code);
    const seconds = ((performance.now() - started) / 1000).toFixed(2);
    if (!codes.includes(code)) process.exitCode = 1;
    const refusal = codes.includes(code) ? `\`${code}\`` : `WRONG: ${codes.join(' ')}`;
    const memory = [peakMib(pid), peakMib(pid) - before, Math.max(0, ...scorers().map(peakMib))];
    console.log(`| ${[name, refusal, seconds, ...memory].join(' | ')} |`);
  }
} finally {
  server.kill('SIGINT');
  await once(server, 'close');
  rmSync(folder, { recursive: true });
}
