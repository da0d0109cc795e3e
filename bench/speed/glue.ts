import { spawnSync } from 'node:child_process';
import type { Result } from '@holdout/benchmark';
import { type GlueFiles, type GlueScores, peerGlue, writeGlue } from './glue-files.js';
import { checkAgreement, CLI, type Comparison, inTurn, secondsOf } from './measure.js';

const ROUNDS = 7;
const MOST_MEGABYTES = 400;

const REPORT_PEAK =
  'data:text/javascript,process.on("exit", () => console.error(process.resourceUsage().maxRSS))';

const scoring = ({ benchmark, zip }: GlueFiles): string[] => [
  CLI,
  ...['score', zip, '--benchmark', benchmark, '--json'],
];

function run(command: string, args: string[]): { stdout: string; stderr: string } {
  const { status, stdout, stderr } = spawnSync(command, args, { encoding: 'utf8' });
  if (status !== 0) throw new Error(`holdout score failed.\n${stdout}${stderr}`);
  return { stdout, stderr };
}

const score = (files: GlueFiles): Result =>
  (JSON.parse(run(process.execPath, scoring(files)).stdout) as { result: Result }).result;

/** A shell stands between, since a process starts with the peak of the one that forked it. */
function peakMegabytes(files: GlueFiles): number {
  const command = [process.execPath, '--import', REPORT_PEAK, ...scoring(files)];
  return Number(run('sh', ['-c', '"$@" && true', 'sh', ...command]).stderr) * 1.024e-3;
}

function checkScores(ours: Result, theirs: GlueScores): void {
  checkAgreement('GLUE', ours.score.median, theirs.median);
  for (const [task, { score }] of Object.entries(ours.tasks)) {
    theirs.tasks[task].forEach((value, seed) => {
      checkAgreement(`${task}, seed ${seed + 1}`, score.seeds[seed], value);
    });
  }
}

export const compare: Comparison = async (folder) => {
  const files = await writeGlue(folder);
  checkScores(score(files), peerGlue(files));
  const [ours, theirs] = await inTurn(
    ROUNDS,
    () => secondsOf(() => score(files)),
    () => secondsOf(() => peerGlue(files)),
  );
  return [
    {
      work: '`holdout score`, full-size GLUE, 5 seeds, with intervals',
      beside: 'pandas, scikit-learn and SciPy, without intervals',
      ours,
      theirs,
      unit: 's',
      goal: { faster: 2 },
    },
    {
      work: 'Its peak memory',
      beside: 'the limit',
      ours: peakMegabytes(files),
      theirs: MOST_MEGABYTES,
      unit: 'MB',
      goal: { atMost: 1 },
    },
  ];
};
