import { counted, type TaskExamples } from '@holdout/formats';
import type { TaskReport } from './report.js';

const SMALL_SET = 1000;
const RARE_CLASS = 10;
/** How far the commonest class may exceed an even share, in points: 65 to 35, of two classes. */
const IMBALANCE = 15;
const Z = 1.959964;

interface Facts extends Pick<TaskReport, 'counts' | 'balance' | 'shifts'> {
  classSizes: number[];
  bounded: boolean;
  oneSidedTime: boolean;
}

/** No advice names a label or a class's share, since it is shown where the class balance is sealed. */
export function advise(task: TaskExamples, facts: Facts): TaskReport['advice'] {
  const { counts, balance, shifts, classSizes } = facts;
  const advice: TaskReport['advice'] = [];
  const add = (code: string, message: string): number => advice.push({ code, message });

  const even = 100 / Math.max(2, classSizes.length);
  if (
    task.metrics.includes('accuracy') &&
    balance &&
    balance.majorityBaseline >= even + IMBALANCE
  ) {
    add(
      'imbalanced-accuracy',
      'The classes are imbalanced, so accuracy rewards always answering with the commonest. ' +
        'Consider macro-F1 or the Matthews correlation.',
    );
  }
  if (counts.testRows < SMALL_SET) {
    // Wilson's interval, at its widest.
    const halfWidth = (50 * Z) / Math.sqrt(counts.testRows + Z ** 2);
    add(
      'small-test-set',
      `With ${counted(counts.testRows, 'test example')}, the 95% interval of a score such as ` +
        `accuracy is up to ±${halfWidth.toFixed(1)} points. Close entries cannot be told apart.`,
    );
  }
  if (classSizes.some((size) => size < RARE_CLASS)) {
    add(
      'rare-classes',
      'At least one class has very few test examples, or none. A score that averages over the ' +
        'classes will be noisy. Add examples, or merge classes.',
    );
  }
  const shifted = shifts.filter((shift) => shift.shifted).map(({ split }) => split);
  if (shifted.length > 0) {
    add(
      'label-shift',
      `The labels are distributed differently in test than in ${shifted.join(' and ')}. ` +
        'If that is intended, tell the participants. If not, check how the data was split.',
    );
  }
  if (task.fieldNames.length === 0) {
    add('no-text', 'The task has no text to compare, so duplicates were not looked for.');
  }
  if (!counts.trainRows) {
    add(
      'nothing-to-compare',
      `There are no training ${counts.validationRows ? '' : 'or validation '}rows to compare the ` +
        'test set with, so leaks from them were not looked for. Add a training file.',
    );
  }
  if (facts.oneSidedTime) {
    add(
      'time-unchecked',
      'Only one of the training and test sets has dates, so their order in time was not checked.',
    );
  }
  if (facts.bounded) {
    add(
      'search-bounded',
      'So many texts resemble each other that not every pair was compared, and some near matches ' +
        'may be missing. Exact and normalised matches are complete. If the texts come from a ' +
        'template, audit the parts that vary.',
    );
  }
  return advice;
}
