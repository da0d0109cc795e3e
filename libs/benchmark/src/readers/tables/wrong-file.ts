import { counted, type Problem } from '@holdout/formats';
import type { PredictionRequest, TaskManifest } from '../../model/index.js';

/** Recognises, by its number of rows, a file that was made for another task, split or release. */
export function recogniseSize(
  rows: number,
  { task, manifest }: PredictionRequest,
): Problem | undefined {
  if (rows === task.size) return undefined;
  const has = `This file has ${counted(rows, 'row')}`;
  const due = `but ${task.name} has ${counted(task.size)} here`;

  const twin = manifest.tasks.find((other) => other.size === rows && areSameDataSet(task, other));
  if (twin) {
    const message = `${has}, as many as ${twin.name}, ${due}. The files for ${task.name} and ${twin.name} look swapped: check their names.`;
    return { code: 'swapped-files', message };
  }
  const { dev, test, olderRelease } = task.knownSizes ?? {};
  if (rows === olderRelease) {
    const message = `${has}, as in an older release of the data, ${due}. Download the current release and predict again.`;
    return { code: 'old-release', message };
  }
  if (rows !== dev && rows !== test) return undefined;
  const wanted = splitOf(task) ? `the ${splitOf(task)} set` : "this benchmark's own inputs";
  const message = `${has}, as many as the published ${rows === dev ? 'dev' : 'test'} set, ${due}. Send predictions for ${wanted}.`;
  return { code: 'wrong-split', message };
}

/** Where dev and test are of one size, as QNLI's are, only a file's name can tell them apart. */
export function warnOfSplit(file: string, { task, manifest }: PredictionRequest): Problem[] {
  const { dev, test } = task.knownSizes ?? {};
  const mayBeWrong =
    dev === task.size &&
    test === task.size &&
    /(^|\/)(predict|test)_results[^/]*$/i.test(file) &&
    !manifest.tasks.some((other) => splitOf(other) === 'test');
  if (!mayBeWrong) return [];
  const message =
    `Hugging Face's scripts give this name to predictions for the test set, and ${task.name}'s dev ` +
    'and test sets are of one size. Check that these are for the set that the benchmark uses.';
  return [{ code: 'possibly-wrong-split', file, message }];
}

function splitOf({ size, knownSizes }: TaskManifest): 'dev' | 'test' | undefined {
  const { dev, test } = knownSizes ?? {};
  if (dev === undefined || dev === test) return undefined;
  return size === dev ? 'dev' : size === test ? 'test' : undefined;
}

/** Whether two tasks are parts of one data set, as MNLI-m and MNLI-mm are. */
function areSameDataSet(a: TaskManifest, b: TaskManifest): boolean {
  const family = ({ name, countsAs }: TaskManifest): string => countsAs ?? name.split(/[-_ .]/)[0];
  return a.type === b.type && family(a) === family(b);
}
