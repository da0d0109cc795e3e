import { counted } from '@holdout/formats';
import { createMetric } from '@holdout/metrics';
import type { TaskRules } from '../../model/index.js';
import { refuse } from '../../readers/refuse.js';

/** An edit distance takes time in step with the product of two lengths. These keep a segment to seconds. */
const MOST_TOKENS = new Map([
  ['wer', 100_000],
  ['cer', 100_000],
  ['ter', 5000],
]);

/** Refuses a file with a text that a metric would take too long to score. */
export function refuseLongSegments(task: TaskRules, file: string, texts: string[]): void {
  for (const { id, name, options } of task.metrics) {
    const most = MOST_TOKENS.get(id);
    if (most === undefined) continue;
    const { words } = createMetric(id, options);
    const tokensOf = words ?? Array.from<string>;
    const count = texts.filter((text) => text.length > most && tokensOf(text).length > most).length;
    if (count === 0) continue;
    const message =
      `${name} takes at most ${counted(most, words ? 'word' : 'character')} in a segment, and this file has ` +
      `${counted(count, 'longer one')}. Check for lost line ends, or for a model that repeats itself.`;
    refuse({ file }, 'segment-too-long', message);
  }
}
