import { counted, type Limits, type Problem } from '@holdout/formats';
import { exampleFileName } from '../../model/index.js';
import type { Discovery, TaskFiles } from './discovery.js';

const LISTED = 12;

export function listOf(names: string[]): string {
  const more = names.length > LISTED ? ` and ${names.length - LISTED} more` : '';
  return names.slice(0, LISTED).join(', ') + more;
}

/** Whether `checkComplete` says no more than that some runs are yet to come. */
export const isYetToCome = ({ code }: Problem): boolean =>
  code === 'missing-seeds' || code === 'missing-tasks';

/** Reports missing or extra tasks and seeds, with what was found and what was expected. */
export function checkComplete(
  { seeds, files, ignored }: Omit<Discovery, 'problems'>,
  tasks: TaskFiles[],
  expectedSeeds: number,
  limits: Limits,
): Problem[] {
  const required = tasks.filter(({ optional }) => !optional).map(({ name }) => name);
  const fileOf = (name: string): string => {
    const task = tasks.find((one) => one.name === name);
    return task ? exampleFileName(task, tasks) : `${name}.tsv`;
  };
  const example = `${expectedSeeds > 1 ? 'seed-1/' : ''}${fileOf(required[0] ?? tasks[0]?.name)}`;
  const unused = ignored.length > 0 ? ` Ignored: ${listOf(ignored)}.` : '';

  if (files.length === 0) {
    const message =
      `No prediction files were found. Expected ${counted(expectedSeeds, 'seed')} of ` +
      `${listOf(required)}, in files named like ${example}.${unused}`;
    return [{ code: 'no-predictions', message }];
  }
  if (seeds.length > limits.seeds) {
    const message =
      `Found ${counted(seeds.length, 'seed')}, more than the limit of ${limits.seeds} (seeds). ` +
      `Send exactly ${expectedSeeds}.`;
    return [{ code: 'seeds-limit', message }];
  }

  const problems: Problem[] = [];
  const found = `Found ${counted(seeds.length, 'seed')} (${listOf(seeds)}), but expected ${expectedSeeds}.`;
  if (seeds.length < expectedSeeds) {
    const fix = `Send every run, in files named like ${example}, or give one path for each.`;
    problems.push({ code: 'missing-seeds', message: `${found} ${fix}${unused}` });
  } else if (seeds.length > expectedSeeds) {
    const fix = `Send exactly ${expectedSeeds}, chosen without looking at test scores.`;
    problems.push({ code: 'extra-seeds', message: `${found} ${fix}` });
  }

  const present = [...new Set(files.map(({ task }) => task))];
  const absent = required.filter((task) => !present.includes(task));
  if (absent.length > 0) {
    const message =
      `There are no predictions for ${listOf(absent)}. Found ${listOf(present)}; ` +
      `expected ${listOf(required)}. Add files named like ${fileOf(absent[0])}.${unused}`;
    problems.push({ code: 'missing-tasks', message });
  }

  for (const task of present) {
    const has = files.filter((file) => file.task === task).map(({ seed }) => seed);
    const lacks = seeds.filter((seed) => !has.includes(seed));
    if (lacks.length === 0) continue;
    const orNone = required.includes(task) ? '' : ', or leave this optional task out';
    const message =
      `${task} has no file for seed ${listOf(lacks)}. Found it for seed ${listOf(has)}. ` +
      `Add it for every seed${orNone}.`;
    problems.push({ code: 'missing-seeds', message });
  }
  return problems;
}
