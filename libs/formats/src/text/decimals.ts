import type { ProblemList } from '../problems/problem-list.js';
import { parseNumber } from './numbers.js';

/** Reads one file's numbers, with decimal points or decimal commas. */
export class Decimals {
  private commaLine: number | undefined;
  private commaIsDecimal = false;
  private hasPoint = false;

  /** NaN if the cell holds no finite number. */
  read(cell: string, line: number): number {
    const value = parseNumber(cell, true);
    if (Number.isNaN(value)) return NaN;
    if (cell.includes(',')) {
      this.commaLine ??= line;
      this.commaIsDecimal ||= !/^[+−-]?[1-9]\d{0,2},\d{3}$/.test(cell.trim());
    } else {
      this.hasPoint ||= cell.includes('.');
    }
    return value;
  }

  /** Refuses commas that may separate thousands. */
  finish(problems: ProblemList): void {
    if (this.commaLine === undefined || (this.commaIsDecimal && !this.hasPoint)) return;
    const message =
      'The comma in this number could mark decimals or thousands. ' +
      'Write all numbers with a decimal point and no separator of thousands.';
    problems.addForFile('ambiguous-number', message, this.commaLine);
  }
}
