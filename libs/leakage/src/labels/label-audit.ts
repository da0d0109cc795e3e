import type { Example, TaskExamples } from '@holdout/formats';
import type { TaskReport } from '../report.js';
import { ClassCounts, classShift } from './class-counts.js';
import { NumberShift, numbersOf } from './number-shift.js';

const SIGNIFICANT = 0.01;
/** The smallest shift that is reported, since large splits make any difference significant. */
const LEAST_SHIFT = 0.05;

type OtherSplit = 'train' | 'validation';

/** The balance of the labels, and how it differs between splits. */
export class LabelAudit {
  private readonly kind: TaskExamples['labelKind'];
  private readonly numbers: Record<OtherSplit, NumberShift>;
  private readonly classes = {
    test: new ClassCounts(),
    train: new ClassCounts(),
    validation: new ClassCounts(),
  };

  constructor({ labelKind, test }: TaskExamples) {
    this.kind = labelKind;
    const sorted = numbersOf(labelKind === 'number' ? test : []);
    this.numbers = { train: new NumberShift(sorted), validation: new NumberShift(sorted) };
    if (labelKind === 'class') for (const { label } of test) this.classes.test.add(label);
  }

  visit(split: OtherSplit, { label }: Example): void {
    if (this.kind === 'class') this.classes[split].add(label);
    if (this.kind === 'number') this.numbers[split].add(label);
  }

  /** The test rows of each class that any split has. */
  classSizes(): number[] {
    const { test } = this.classes;
    if (test.total === 0) return [];
    const labels = Object.values(this.classes).flatMap(({ counts }) => [...counts.keys()]);
    return [...new Set(labels)].map((label) => test.of(label));
  }

  balance(): TaskReport['balance'] {
    const { test, train, validation } = this.classes;
    const shares = test.shares();
    const most = this.classSizes().reduce((a, b) => Math.max(a, b), 0);
    return (
      shares && {
        test: shares,
        train: train.shares(),
        validation: validation.shares(),
        majorityBaseline: (100 * most) / test.total,
      }
    );
  }

  shifts(): TaskReport['shifts'] {
    return (['train', 'validation'] as const).flatMap((split) => {
      const shift =
        this.kind === 'number'
          ? this.numbers[split].test()
          : classShift(this.classes.test, this.classes[split]);
      if (!shift) return [];
      return { split, ...shift, shifted: shift.p < SIGNIFICANT && shift.distance >= LEAST_SHIFT };
    });
  }
}
