import { writeFile } from 'node:fs/promises';
import { counted, listCorpus, writeTsv } from '@holdout/formats';
import { limitHeapGrowth } from '../../v8-settings.js';
import { readLocalBenchmark } from '../../local/benchmark.js';
import { type BoardOptions, choose } from '../../terminal/choose.js';
import { CliError, progress } from '../../terminal/output.js';
import { checkFlagsFile, flagRows, parseReasons } from './flags.js';
import { localAudit } from './local-audit.js';
import { printJson } from './print-json.js';
import { renderAudit } from './render.js';
import { scanSender } from './send-scan.js';

interface Options extends BoardOptions {
  benchmark: string;
  task?: string[];
  corpus?: string[];
  field?: string;
  flags?: string;
  reasons?: string;
  send?: string;
}

export async function run(options: Options): Promise<void> {
  if (options.send !== undefined && !options.corpus) {
    throw new CliError('corpus-required', '--send sends what a scan found. Add --corpus.');
  }
  limitHeapGrowth();
  const reasons = parseReasons(options.reasons);
  const benchmark = await readLocalBenchmark(options.benchmark);
  const phase = choose('phase', benchmark.definition.phases, options);
  if (options.flags !== undefined) checkFlagsFile(options.flags, benchmark);
  const corpus = options.corpus && (await listCorpus(options.corpus));
  const sender =
    options.send === undefined
      ? undefined
      : await scanSender(benchmark.definition, phase.name, options.send);

  const audit = await localAudit(benchmark, phase, { ...options, corpus, check: sender?.check });
  if (phase.leaveOut !== undefined) {
    const message =
      'The examples in this `leaveOut` file were not audited, and have no flags here.';
    audit.warnings.push({ code: 'left-out', file: phase.leaveOut, message });
  }
  if (options.flags !== undefined) {
    const rows = flagRows(audit, reasons);
    await writeFile(options.flags, writeTsv([['task', 'id', 'reason'], ...rows]));
    progress(`Wrote ${counted(rows.length, 'flag')} to ${options.flags} (${reasons.join(', ')})`);
  }
  await sender?.send(audit);
  if (options.json) await printJson(audit);
  else console.log(renderAudit(audit));
}
