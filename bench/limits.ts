// Seconds and peak memory to refuse input past each limit, on Linux: npm run bench:limits
import { deepStrictEqual } from 'node:assert';
import { EXCESSES, MEMORY_CAPS, pushTarget } from '../e2e/support/excesses.js';
import { resetPeak, residentBytes, scorersOf, withServer, type Server } from './server.js';

const peakMib = (pid: number): number => Math.round(residentBytes(pid, 'peak') / 2 ** 20);

async function sendExcesses({ url, token, api, worker }: Server): Promise<void> {
  deepStrictEqual(await pushTarget({ url, token }), []);
  console.log(
    '| Input | Refused as | Seconds | Server, MiB | Rise | Scorer, MiB |\n|---|---|---|---|---|---|',
  );
  for (const { name, code, prepare } of EXCESSES) {
    const send = await prepare();
    [api, ...scorersOf(worker)].forEach(resetPeak);
    const [before, started] = [peakMib(api), performance.now()];
    const codes = (await send({ url, token })).map((problem) => problem.code);
    const seconds = ((performance.now() - started) / 1000).toFixed(2);
    if (!codes.includes(code)) process.exitCode = 1;
    const refusal = codes.includes(code) ? `\`${code}\`` : `WRONG: ${codes.join(' ')}`;
    const scorer = Math.max(0, ...scorersOf(worker).map(peakMib));
    const memory = [peakMib(api), peakMib(api) - before, scorer];
    console.log(`| ${[name, refusal, seconds, ...memory].join(' | ')} |`);
  }
}

await withServer('embedded', sendExcesses, MEMORY_CAPS);
