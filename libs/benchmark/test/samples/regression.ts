import { rowSamples } from './rows.js';
import type { Sample } from './sample.js';

/** Deviations -1.5, -0.5, 0.5, 1.5 against -1.5, 0.5, -0.5, 1.5: r = 4 / 5. */
export const samples: Sample[] = rowSamples(
  { name: 'Stars', type: 'regression', range: [0, 5], metrics: ['pearson'] },
  [1.25, 2.25, 3.25, 4.25],
  [0.5, 2.5, 1.5, 3.5],
  80,
);
