import { counted } from '@holdout/formats';
import type { Finding } from './finding.js';

const FEWEST_EXAMPLES = 100;
const FEWEST_CLUSTERS = 20;

/** `units` has each row's cluster, or -1 where the row is not scored. */
export function smallTestSet(units: ArrayLike<number>): Finding[] {
  let examples = 0;
  const clusters = new Set<number>();
  for (let row = 0; row < units.length; row++) {
    if (units[row] < 0) continue;
    examples++;
    if (clusters.size < FEWEST_CLUSTERS) clusters.add(units[row]);
  }

  const found: Finding[] = [];
  if (examples < FEWEST_EXAMPLES) {
    const message =
      `The score rests on ${counted(examples, 'example')}, so chance moves it far and its ` +
      'interval is only rough. Check a difference with a paired comparison before you rely on it.';
    found.push({ code: 'few-examples', message });
  }
  if (clusters.size < Math.min(FEWEST_CLUSTERS, examples)) {
    const message =
      `The ${counted(examples, 'example')} come from only ${counted(clusters.size, 'cluster')}, ` +
      'such as articles or documents. Those of one cluster are not independent, so the interval ' +
      'is only rough. Check on other data that the result carries over.';
    found.push({ code: 'few-clusters', message });
  }
  return found;
}
