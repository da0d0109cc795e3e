// A task of MMLU's shape with and without its subjects as slices, in processor time.
import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  evaluateSubmission,
  importTestSet,
  parseDefinition,
  type Result,
} from '@holdout/benchmark';
import { DEFAULT_LIMITS, type Source } from '@holdout/formats';
import { pick } from '../../apps/cli/src/demo/random.js';
import { Inventor, times } from './invented.js';
import { CLI, type Comparison, type Figure, inTurn } from './measure.js';

const ROWS = 14_042;
const SUBJECTS = 57;
const LETTERS = ['A', 'B', 'C', 'D'];
/** One scoring is too short to time. */
const REPEATS = 10;

const SLICED = { columns: { slices: ['subject'] } };
const VARIANTS: [name: string, keys: object][] = [
  ['no slices', {}],
  ['57 slices', SLICED],
  ['57 slices and `averageOver`', { ...SLICED, averageOver: 'subject' }],
];

const REPORT_TIME =
  'data:text/javascript,process.on("exit",()=>{const t=process.cpuUsage();console.error(t.user+t.system)})';

const sourceOf = (name: string, bytes: Buffer): Source => ({
  name,
  read: () => Promise.resolve(bytes),
});

/** Writes the gold and the runs, and returns the runs' paths within `runs`. */
function writeFiles(folder: string, seeds: number): string[] {
  const { random } = new Inventor('slices');
  // As in MMLU, most subjects have 100 to 300 questions, and the largest over 1,000.
  const subjectOf = (): number => Math.floor(SUBJECTS * random() ** 1.6);
  const rows = times(ROWS, (id) => [id, `subject ${subjectOf()}`, pick(random, LETTERS)]);
  const table = (header: string, lines: unknown[][]): string =>
    `${header}\n${lines.map((cells) => `${cells.join('\t')}\n`).join('')}`;
  writeFileSync(join(folder, 'gold.tsv'), table('id\tsubject\tlabel', rows));
  return times(seeds, (seed) => {
    const answers = rows.map(([id, , label]) => [
      id,
      random() < 0.6 ? label : pick(random, LETTERS),
    ]);
    mkdirSync(join(folder, 'runs', `seed${seed}`), { recursive: true });
    writeFileSync(
      join(folder, 'runs', `seed${seed}`, 'exam.tsv'),
      table('id\tprediction', answers),
    );
    return `seed${seed}/exam.tsv`;
  });
}

function checkSlices(result: Result | null, keys: object): void {
  const found = Object.keys(result?.tasks.exam.slices?.subject ?? {}).length;
  if (result && found === ('columns' in keys ? SUBJECTS : 0)) return;
  throw new Error(`The task was not scored as it was defined: it has ${found} slices.`);
}

/** Two measurements in milliseconds: of `holdout score`, and of scoring with a test set in memory. */
async function measurements(
  folder: string,
  paths: string[],
  keys: object,
  at: number,
): Promise<[() => number, () => Promise<number>]> {
  const task = { name: 'exam', type: 'classification', labels: LETTERS, metrics: ['accuracy'] };
  const tasks = [{ ...task, gold: 'gold.tsv', ...keys }];
  const top = { slug: 'bench', title: 'Synthetic', feedback: 'full', seeds: paths.length };
  const [definition, file] = [JSON.stringify({ ...top, tasks }), join(folder, `${at}.yaml`)];
  writeFileSync(file, definition);

  const command = (): number => {
    const args = [
      '--import',
      REPORT_TIME,
      CLI,
      'score',
      join(folder, 'runs'),
      '--benchmark',
      file,
      '--json',
    ];
    const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' });
    if (status !== 0) throw new Error(`holdout score failed.\n${stdout}${stderr}`);
    checkSlices((JSON.parse(stdout) as { result: Result }).result, keys);
    return Number(stderr.trim().split('\n').at(-1)) / 1000;
  };

  const { phases, tracks } = parseDefinition(definition);
  const open = (path: string): Source => sourceOf(path, readFileSync(join(folder, path)));
  const { testSet } = await importTestSet(phases[0], open, DEFAULT_LIMITS);
  const members = paths.map((path) => ({ ...open(`runs/${path}`), name: path }));
  const scoring = async (): Promise<number> => {
    const before = process.cpuUsage();
    for (let turn = 0; turn < REPEATS; turn++) {
      const bundles = [{ name: 'upload', members }];
      checkSlices(
        (await evaluateSubmission(testSet, tracks[0], bundles, DEFAULT_LIMITS)).result,
        keys,
      );
    }
    const { user, system } = process.cpuUsage(before);
    return (user + system) / 1000 / REPEATS;
  };
  return [command, scoring];
}

export const compare: Comparison = async (root) => {
  const figures: Figure[] = [];
  for (const seeds of [1, 5]) {
    const folder = join(root, String(seeds));
    mkdirSync(folder);
    const paths = writeFiles(folder, seeds);
    const ofVariants = await Promise.all(
      VARIANTS.map(([, keys], at) => measurements(folder, paths, keys, at)),
    );
    for (const [kind, work] of ['`holdout score`', 'Scoring alone'].entries()) {
      const [none, ...sliced] = await inTurn(5, ...ofVariants.map((both) => both[kind]));
      figures.push(
        ...sliced.map((ours, at): Figure => ({
          work: `${work}, ${VARIANTS[at + 1][0]}, ${seeds} × 14,042 synthetic rows`,
          beside: VARIANTS[0][0],
          ours,
          theirs: none,
          unit: 'ms',
          goal: { atMost: 3 },
        })),
      );
    }
  }
  return figures;
};
