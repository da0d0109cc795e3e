import { InputError, quote, type Example, type TaskExamples } from '@holdout/formats';
import type { TaskReport } from '../report.js';
import { type DateOrder, type Period, readDate, showDate } from './dates.js';

const ORDERS: DateOrder[] = ['day-first', 'month-first'];
const LISTED = 100;

/** The results so far, assuming that the column's dates are in this order. */
interface DateInterpretation {
  order: DateOrder;
  earliestTest?: Period;
  latestTrain?: Period;
  later: number;
  laterIds: string[];
}

/**
 * Counts the training rows that are certainly later than the earliest test row: noon is not later
 * than its own day. Any cell may settle the order of day and month, so both are followed until then.
 */
export class TimeOrder {
  private readings: DateInterpretation[];
  private undated = 0;
  /** The first cell that the two orders read differently, and the one that ruled an order out. */
  private ambiguous?: string;
  private settledBy?: string;

  constructor(private readonly task: TaskExamples) {
    const orders = task.dateOrder ? [task.dateOrder] : ORDERS;
    this.readings = orders.map((order) => ({ order, later: 0, laterIds: [] }));
    if (!task.train) return;
    for (const example of task.test) {
      this.read(example, undefined, (reading, period) => {
        if (period.end < (reading.earliestTest?.end ?? Infinity)) reading.earliestTest = period;
      });
    }
  }

  visitTrain(example: Example): void {
    this.read(example, this.task.train?.file, (reading, period) => {
      if (period.start > (reading.latestTrain?.start ?? -Infinity)) reading.latestTrain = period;
      if (period.start < (reading.earliestTest?.end ?? Infinity)) return;
      if (++reading.later <= LISTED) reading.laterIds.push(example.id);
    });
  }

  /** Whether one of the two splits has dates, and the other none. */
  get oneSided(): boolean {
    const [{ earliestTest, latestTrain }] = this.readings;
    return !earliestTest !== !latestTrain;
  }

  finish(): TaskReport['time'] {
    const [{ earliestTest, latestTrain, later, laterIds }] = this.readings;
    if (!earliestTest || !latestTrain) return null;
    if (this.readings.length > 1 && this.ambiguous) {
      throw new InputError({
        code: 'ambiguous-date',
        message:
          `In task ${quote(this.task.name)}, the time ${quote(this.ambiguous)} may have the day or ` +
          'the month first, and no other test or training row settles it. Set dateOrder: day-first | month-first.',
      });
    }
    return {
      earliestTest: showDate(earliestTest),
      latestTrain: showDate(latestTrain),
      later,
      laterIds,
      undated: this.undated,
    };
  }

  private read(
    { id, time }: Example,
    file: string | undefined,
    note: (reading: DateInterpretation, period: Period) => void,
  ): void {
    if (!time?.trim()) {
      this.undated++;
      return;
    }
    const periods = this.readings.map(({ order }) => readDate(time, order));
    if (!periods.some(Boolean)) throw this.unreadable(id, time, file);
    periods.forEach((period, at) => period && note(this.readings[at], period));
    if (!periods.every(Boolean)) {
      this.readings = this.readings.filter((_, at) => periods[at]);
      this.settledBy = time;
    } else if (periods[0]?.start !== periods.at(-1)?.start) {
      this.ambiguous ??= time;
    }
  }

  private unreadable(id: string, time: string, file: string | undefined): InputError {
    const row = `${file === undefined ? 'test' : 'training'} row ${quote(id)}`;
    const place = `In task ${quote(this.task.name)}, the time ${quote(time)} of ${row}`;
    const order = ORDERS.find((one) => readDate(time, one));
    if (!order) {
      const fix =
        'Write it as 2021-03-04 or 2021-03-04T15:30:00Z, with all four digits of the year';
      const message = `${place} is not a date that can be read. ${fix}, or leave the cell empty.`;
      return new InputError({ code: 'unreadable-date', file, message });
    }
    const clash = this.settledBy
      ? `${quote(this.settledBy)} is not. Write all dates in one order`
      : `dateOrder is ${this.task.dateOrder}. Correct the date or dateOrder`;
    const message = `${place} is ${order}, but ${clash}.`;
    return new InputError({ code: 'mixed-date-order', file, message });
  }
}
