import { packTree } from '@holdout/formats';
import { DEFAULT_SANDBOX, type ProgramRun, sandboxed } from '@holdout/sandbox';
import { benchmarkOf, type Files, SPLIT_KEY } from '../harness.js';

/** A folder, as a push sends it. */
export const folderOf = (files: Files) =>
  packTree(Object.entries(files).map(([path, text]) => ({ path, bytes: Buffer.from(text) })));

export const SCORE = { id: 'score', direction: 'higher' };

/** A benchmark whose task T is scored by a shell script in the real sandbox. `runs` records each run. */
export async function programTask(
  script: string,
  { gold = 'anything', task = {}, top = {}, files = {}, seconds = 60 }: any = {},
) {
  const runs: Record<string, string>[] = [];
  const sandbox = sandboxed({ ...DEFAULT_SANDBOX, limits: { ...DEFAULT_SANDBOX.limits, seconds } });
  const runner = (run: ProgramRun) => {
    runs.push(
      Object.fromEntries(run.files.map(({ path, bytes }) => [path, Buffer.from(bytes).toString()])),
    );
    return sandbox(run);
  };
  const program = {
    path: 'score.sh',
    command: 'sh score.sh $hidden $predictions $output',
    ...task.program,
  };
  const own = { name: 'T', type: 'program', gold: 'gold.csv', metrics: [SCORE], ...task, program };
  const benchmark = await benchmarkOf(
    { ...top, tasks: [own, ...(top.tasks ?? [])] },
    { 'score.sh': script, [own.gold]: gold, ...files },
    { runner, splitKey: SPLIT_KEY },
  );
  const submit = (sent: Files, options = {}) =>
    benchmark.submit(sent, benchmark.track, { runner, ...options });
  return { ...benchmark, runs, runner, submit };
}

/** The files of a recorded run that lie in one folder. */
export const inFolder = (run: Record<string, string>, folder: string) =>
  Object.fromEntries(
    Object.entries(run).flatMap(([path, text]) =>
      path.startsWith(`${folder}/`) ? [[path.slice(folder.length + 1), text]] : [],
    ),
  );

export const CONSTANT = 'echo score: 1 > $3/scores.txt';

/** The accuracy of `id,label` files, which it pairs by position. `then` can use each row's `right`. */
export const accuracy = (then = '', digits = 17) => `
paste -d, $1/gold.csv $2/* | awk -F, -v out=$3 '
  NR > 1 { right = $2 == $4; sum += right; ${then} }
  END { printf "score:%.${digits}f\\n", sum / (NR - 1) > out "/scores.txt" }'`;

export const examples = (value = 'right') =>
  `printf "{\\"id\\": \\"%s\\", \\"score\\": %s}\\n", $1, ${value} > out "/examples.jsonl"`;

export const csv = (labels: readonly unknown[], header = 'id,label') =>
  `${header}\n${labels.map((label, row) => `r${row},${String(label)}\n`).join('')}`;
