import type { TaskManifest, TestSet } from '@holdout/benchmark';
import { counted, quote, type Problem } from '@holdout/formats';

/** Warns if a pushed test set scores examples that the live one leaves out. */
export function broughtBack(phase: string, live: TestSet, pushed: TestSet): Problem[] {
  const leaving = Object.keys(live.leftOut());
  const counts = pushed.manifest.tasks.map((task) => {
    const old = live.manifest.tasks.find(({ name }) => name === task.name);
    if (!old || !leaving.includes(task.name)) return 0;
    const leftOut = new Set(namesOf(live, old).filter((_, row) => live.isLeftOut(old, row)));
    return namesOf(pushed, task).filter(
      (name, row) => leftOut.has(name) && !pushed.isLeftOut(task, row),
    ).length;
  });
  const count = counts.reduce((sum, one) => sum + one, 0);
  if (count === 0) return [];
  const message =
    `In the phase ${quote(phase)}, this push scores ${counted(count, 'example')} that the live ` +
    'version left out. To keep them out, save the leakage flags that made that version, name ' +
    'the file under `leaveOut:` in the definition, and push again.';
  return [{ code: 'left-out-returns', message }];
}

function namesOf(testSet: TestSet, task: TaskManifest): string[] {
  const { labels, names } = testSet.hiddenRows(task);
  return Array.from(labels, (_, row) => names?.[row] ?? String(row));
}
