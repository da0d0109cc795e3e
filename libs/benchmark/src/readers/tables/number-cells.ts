import {
  counted,
  Decimals,
  parseNumber,
  type Problem,
  type ProblemList,
  quote,
} from '@holdout/formats';
import type { TaskManifest } from '../../model/index.js';
import { CellError, type CellReader } from './cell-reader.js';
import type { PredictionFormat } from './read-predictions.js';

/** Takes decimal points or decimal commas, but not a comma that may separate thousands. */
export class NumberReader implements CellReader<number> {
  /** Values outside the range: how many, and the line of the first. */
  outside: { count: number; line: number } | undefined;
  private readonly decimals = new Decimals();

  constructor(
    private readonly range: [number, number] | undefined,
    private readonly describe: (cell: string) => string,
  ) {}

  read(cell: string, line: number): number | CellError {
    const value = this.decimals.read(cell, line);
    if (this.range && (value < this.range[0] || value > this.range[1])) {
      (this.outside ??= { count: 0, line }).count++;
    }
    if (!Number.isNaN(value)) return value;
    const message = (): string =>
      `${this.describe(cell)} is not a finite number. Write a plain decimal number, with no unit or separator of thousands.`;
    return new CellError('not-a-number', message);
  }

  warning(): Problem | undefined {
    if (!this.outside) return undefined;
    const { count, line } = this.outside;
    const message = `The range ${this.range?.join(' to ')} does not hold ${counted(count, 'value')} of this file. They are scored as they are, not clipped.`;
    return { code: 'out-of-range', line, message };
  }

  finish(problems: ProblemList): void {
    const hasNoThousands = this.range?.every((bound) => Math.abs(bound) < 1000);
    if (!hasNoThousands) this.decimals.finish(problems);
  }
}

export const isNumber = (cell: string): boolean => !Number.isNaN(parseNumber(cell, true));

export const numberFormat = ({
  range,
  size,
}: TaskManifest): PredictionFormat<number, Float64Array> => ({
  fallbackNames: ['label', 'labels', 'score', 'value', 'target'],
  isValue: isNumber,
  reader: new NumberReader(range, quote),
  values: new Float64Array(size),
});
