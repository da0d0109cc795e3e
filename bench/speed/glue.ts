import type { Result } from '@holdout/benchmark';
import { type Run, runHoldout } from './command.js';
import { type GlueFiles, type GlueScores, peerGlue, writeGlue } from './glue-files.js';
import { checkAgreement, type Comparison, inTurn, secondsOf } from './measure.js';

const ROUNDS = 11;
const MOST_MEGABYTES = 400;

const score = ({ benchmark, zip }: GlueFiles): Run =>
  runHoldout(['score', zip, '--benchmark', benchmark, '--json']);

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
  const { stdout, peakMegabytes } = score(files);
  checkScores((JSON.parse(stdout) as { result: Result }).result, peerGlue(files));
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
      goal: { faster: 3 },
    },
    {
      work: 'Its peak memory',
      beside: 'the limit',
      ours: peakMegabytes,
      theirs: MOST_MEGABYTES,
      unit: 'MB',
      goal: { atMost: 1 },
    },
  ];
};
