import type { Example, TaskExamples } from '@holdout/formats';
import type { TaskReport } from '../report.js';
import { IndexedSplit } from './indexed-split.js';
import { LabelRule } from './label-rule.js';
import { Overlap } from './overlap.js';
import { RowReader } from './rows.js';
import { SharedFields } from './shared-fields.js';

type Lists = 'duplicates' | 'validationDuplicates' | 'validationInTrain' | 'repeats';

interface DuplicatesReport extends Pick<TaskReport, Lists | 'sharedFields' | 'flags'> {
  counts: Omit<TaskReport['counts'], 'testRows' | 'trainRows' | 'validationRows'>;
  /** Whether a search for near matches stopped short. */
  bounded: boolean;
}

/** Compares the splits with each other. It indexes test and validation, and streams train past them. */
export class Duplicates {
  private readonly reader = new RowReader();
  private readonly test: IndexedSplit;
  private readonly validation: IndexedSplit;
  private readonly testInValidation: Overlap;
  private readonly testInTrain: Overlap;
  private readonly validationInTrain: Overlap;
  private readonly shared: SharedFields;

  constructor(task: TaskExamples, validation: Example[], matchesPerRow: number, tick: () => void) {
    const width = task.fieldNames.length;
    const symmetric = task.symmetric && width === 2;
    const { reader } = this;
    const settings = { width, symmetric, labels: new LabelRule(task), reader, matchesPerRow };

    this.test = new IndexedSplit(task.test, settings);
    task.test.forEach((example, position) => {
      tick();
      const row = this.reader.read(example);
      if (!row) return;
      this.test.noteRepeats(row, position);
      this.test.add(row, position);
    });

    this.validation = new IndexedSplit(validation, settings);
    this.testInValidation = new Overlap(this.test);
    validation.forEach((example, position) => {
      tick();
      const row = this.reader.read(example);
      if (!row) return;
      this.testInValidation.visit(row);
      this.validation.add(row, position);
    });

    this.testInTrain = new Overlap(this.test);
    this.validationInTrain = new Overlap(this.validation);
    this.shared = new SharedFields(this.test);
  }

  visitTrain(example: Example): void {
    const row = this.reader.read(example);
    if (!row) return;
    this.testInTrain.visit(row);
    if (this.validation.index.firsts.length > 0) this.validationInTrain.visit(row);
    this.shared.visit(row);
  }

  finish(listsSharedFields: boolean): DuplicatesReport {
    this.test.index.close();
    this.validation.index.close();
    const inTrain = this.testInTrain.finish();
    const inValidation = this.testInValidation.finish();
    const validationInTrain = this.validationInTrain.finish();
    const sharing = this.shared.ids();
    const { repeats, repeated } = this.test;
    const matched = [...inTrain.flags, ...inValidation.flags];
    return {
      counts: {
        duplicates: inTrain.rows.length,
        exact: inTrain.flags.filter(({ reason }) => reason === 'exact').length,
        validationDuplicates: inValidation.rows.length,
        validationInTrain: validationInTrain.rows.length,
        repeats: repeats.rows.length,
        sharedFields: sharing.length,
        conflicts: new Set([inTrain, inValidation, repeats].flatMap((one) => one.conflicts)).size,
      },
      duplicates: inTrain.matches.map((match) => Object.assign(match, { trainId: match.otherId })),
      validationDuplicates: inValidation.matches,
      validationInTrain: validationInTrain.matches,
      repeats: repeats.matches,
      sharedFields: listsSharedFields ? this.shared.matches() : [],
      flags: [
        ...new Map(matched.map((flag) => [`${flag.reason} ${flag.id}`, flag])).values(),
        ...sharing.map((id) => ({ id, reason: 'shared-field' as const })),
        ...repeated.map((id) => ({ id, reason: 'repeated' as const })),
      ],
      bounded: this.test.index.bounded || this.validation.index.bounded,
    };
  }
}
