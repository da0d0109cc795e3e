// Ten times the rows of each task type: import the gold, and score one run with intervals.
import { evaluateSubmission, importTestSet, parseDefinition } from '@holdout/benchmark';
import { DEFAULT_LIMITS, type Source } from '@holdout/formats';
import { TASK_TYPES } from '../../libs/benchmark/src/task-types/registry.js';
import { Inventor, times } from './invented.js';
import { type Comparison, type Figure, inTurn, secondsOf } from './measure.js';
import { USUAL_TASKS, type UsualTask } from './usual-tasks.js';

const ROUNDS = 3;

/** Makes the files, and returns what times their import and scoring. */
function measurement(type: string, task: UsualTask, size: number): () => Promise<number> {
  const inventor = new Inventor(type);
  const rows = times(size, (id) => task.row(inventor, id));
  const [gold, run] = ['gold', 'task'].map((stem, side): Source => {
    const lines = [task.headers?.[side] ?? [], rows.map((row) => row[side])].flat();
    const bytes = Buffer.from(`${lines.join('\n')}\n`);
    return { name: `${stem}.${task.extensions[side]}`, read: () => Promise.resolve(bytes) };
  });
  const tasks = [{ name: 'task', type, gold: gold.name, ...task.rules }];
  const definition = JSON.stringify({ slug: 'bench', title: 'Synthetic', feedback: 'full', tasks });
  const { phases, tracks } = parseDefinition(definition);
  const bundles = [{ name: 'upload', members: [run] }];

  return () =>
    secondsOf(async () => {
      const { testSet } = await importTestSet(phases[0], () => gold, DEFAULT_LIMITS);
      const outcome = await evaluateSubmission(testSet, tracks[0], bundles, DEFAULT_LIMITS);
      if (outcome.status === 'scored' && testSet.manifest.tasks[0].size === size) return;
      throw new Error(`${type}: ${size} rows were not scored. ${JSON.stringify(outcome.problems)}`);
    });
}

export const compare: Comparison = async () => {
  const figures: Figure[] = [];
  for (const [type, definition] of TASK_TYPES) {
    // The time of an organiser's program is not Holdout's.
    if (definition.measure) continue;
    const task = USUAL_TASKS[type];
    if (!task) throw new Error(`Add the task type ${type} to bench/speed/usual-tasks.ts.`);
    const measureUsual = measurement(type, task, task.size);
    const [large, usual] = await inTurn(
      ROUNDS,
      measurement(type, task, 10 * task.size),
      // The mean of ten in a row, or the usual size would pay for the large one's garbage.
      async () => {
        let seconds = 0;
        for (let turn = 0; turn < 10; turn++) seconds += await measureUsual();
        return seconds / 10;
      },
    );
    figures.push({
      work: `Ten times the rows: ${type}, synthetic`,
      beside: `${task.size.toLocaleString('en')} ${task.rows}`,
      ours: 1000 * large,
      theirs: 1000 * usual,
      unit: 'ms',
      goal: { atMost: 12 },
    });
  }
  return figures;
};
