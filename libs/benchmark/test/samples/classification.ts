import { nestedClasses } from './nested.js';
import { rowSamples } from './rows.js';
import type { Sample } from './sample.js';

/** F1 is 2/4 for cat, 4/5 for dog and 2/3 for owl. */
export const flatSamples = rowSamples(
  { name: 'Pets', type: 'classification', labels: ['cat', 'dog', 'owl'], metrics: ['macro-f1'] },
  ['cat', 'dog', 'owl', 'cat', 'dog', 'owl'],
  ['cat', 'dog', 'owl', 'dog', 'dog', 'cat'],
  (100 * (2 / 4 + 4 / 5 + 2 / 3)) / 3,
);

export const samples: Sample[] = [...flatSamples, nestedClasses];
