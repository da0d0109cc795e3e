import type { Example, TaskExamples } from '@holdout/formats';
import { advise } from './advice.js';
import { Duplicates } from './duplicates/duplicates.js';
import { LabelAudit } from './labels/label-audit.js';
import type { TaskReport } from './report.js';
import { TimeOrder } from './time/time-order.js';

const PROGRESS_EVERY = 1000;

export interface AuditOptions {
  /** Called every 1,000 rows and at the end, with the rows of all splits so far. */
  onProgress?: (rowsRead: number) => void;
  /** The most matching texts that are listed for a row: 10, unless given. */
  matchesPerRow?: number;
  /** False leaves `sharedFields` empty, which is often the longest list. Its count and flags stay. */
  listsSharedFields?: boolean;
}

/** Reads each split once, and never holds all of train. Throws an `InputError` for a bad date. */
export async function auditTask(
  task: TaskExamples,
  { onProgress, matchesPerRow = 10, listsSharedFields = true }: AuditOptions = {},
): Promise<TaskReport> {
  let rowsRead = 0;
  const tick = (): void => {
    if (++rowsRead % PROGRESS_EVERY === 0) onProgress?.(rowsRead);
  };

  const times = new TimeOrder(task);
  const labels = new LabelAudit(task);
  const validation: Example[] = [];
  await task.validation?.forEach((example) => {
    validation.push(example);
    labels.visit('validation', example);
  });
  const duplicates = new Duplicates(task, validation, matchesPerRow, tick);
  let trainRows = 0;
  await task.train?.forEach((example) => {
    trainRows++;
    times.visitTrain(example);
    labels.visit('train', example);
    duplicates.visitTrain(example);
    tick();
  });
  onProgress?.(rowsRead);

  const time = times.finish();
  const { counts: found, bounded, ...lists } = duplicates.finish(listsSharedFields);
  const counts = {
    testRows: task.test.length,
    trainRows: task.train ? trainRows : null,
    validationRows: task.validation ? validation.length : null,
    ...found,
  };
  const set = { counts, balance: labels.balance(), shifts: labels.shifts() };
  const facts = { ...set, classSizes: labels.classSizes(), bounded, oneSidedTime: times.oneSided };
  return { fields: task.fieldNames, ...set, time, advice: advise(task, facts), ...lists };
}
