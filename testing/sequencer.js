import Sequencer from '@jest/test-sequencer';

/** Earlier patterns take longer. */
const SLOW = [
  /e2e.faults.|promises.model/,
  /e2e.standalone.(s3|backup|demo|services|web)/,
  /e2e.(access|confirmations|hidden-labels|mail|organising|program|rate-limits|recovery|reference-tasks)/,
  /e2e.|rules.test.model/,
  /./,
];

const rank = ({ path }) => SLOW.findIndex((pattern) => pattern.test(path));

/**
 * Starts the slowest test files first, so that no worker is left alone with one at the end. In a
 * fresh clone Jest has no timings, and would order the files by size.
 */
export default class extends Sequencer {
  sort(tests) {
    return super.sort(tests).sort((a, b) => rank(a) - rank(b));
  }
}
