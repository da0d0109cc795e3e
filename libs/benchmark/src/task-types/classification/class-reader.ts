import { parseNumber, type Problem, quote, quoteSome } from '@holdout/formats';
import { suggest } from '../../model/index.js';
import { FASTTEXT_PREFIX, withoutFastText } from '../../readers/fasttext.js';
import { isClassNumber, labelKey, labelMatcher } from '../../readers/labels.js';
import { CellError, type CellReader } from '../../readers/tables/cell-reader.js';

/** Matches two or more numbers, in brackets or with decimals. */
const VECTOR =
  /^\s*((tensor\()?[[(]\s*-?\.?\d[\de.+-]*[\s,]+-?\.?\d|-?\d*\.\d[\de.+-]*[\s,]+-?\d*\.\d)/;

/** Reads predicted labels as their positions among the task's. */
export class ClassReader implements CellReader<number> {
  readonly readsClasses = true;
  private readonly match: (cell: string) => number;
  private readonly spellings: string[];
  private readonly choices: string;
  private readonly takesNumbers: boolean;
  /** The task takes 1 to n for its n classes, where most toolkits would write 0 to n - 1. */
  private readonly countsFromOne: boolean;
  /** The position of the class that is numbered n. */
  private readonly last: number;
  private mayCountFromZero: boolean;

  constructor(
    private readonly labels: string[],
    aliases: [string, string][],
  ) {
    this.match = labelMatcher(labels, aliases);
    this.spellings = [...labels, ...aliases.map(([alias]) => alias)];
    this.choices = `one of ${quoteSome(labels, 10)}`;
    this.takesNumbers = this.spellings.some(isClassNumber);
    const takes = (number: number): boolean => !Number.isNaN(this.match(String(number)));
    this.countsFromOne = !takes(0) && labels.every((_, at) => takes(at + 1));
    this.last = this.match(String(labels.length));
    this.mayCountFromZero = this.countsFromOne;
  }

  read(cell: string): number | CellError {
    const position = this.match(cell);
    this.mayCountFromZero &&= position !== this.last && isClassNumber(withoutFastText(cell));
    return Number.isNaN(position) ? this.explain(withoutFastText(cell)) : position;
  }

  private explain(cell: string): CellError {
    const { choices } = this;
    if (!this.takesNumbers && isClassNumber(cell)) {
      const message = (): string =>
        `The predictions are class numbers, such as ${quote(cell)}, and toolkits number the classes ` +
        `differently. Write the names: ${choices}.`;
      return new CellError('class-numbers', message, 'file');
    }
    if (this.countsFromOne && labelKey(cell) === '0') {
      const message = `There is a class 0 here, but ${this.numbering()}. Renumber all rows, or write ${choices}.`;
      return new CellError('class-numbers', message, 'file');
    }
    if (cell.split(FASTTEXT_PREFIX).length > 2) {
      const message =
        "A row has several of fastText's labels, but this task takes one. Predict with k = 1.";
      return new CellError('unknown-label', message, 'file');
    }
    const number = parseNumber(cell, true);
    if (VECTOR.test(cell) || (Number.isFinite(number) && !Number.isInteger(number))) {
      const message = (): string =>
        `${quote(cell)} looks like probabilities or logits. Write the label that they choose: ${choices}.`;
      return new CellError('probabilities', message, 'file');
    }
    const message = (): string =>
      `${quote(cell)} is not a label.${suggest(cell, this.spellings)} Write ${choices}.`;
    return new CellError('unknown-label', message);
  }

  warning(): Problem | undefined {
    if (!this.mayCountFromZero) return undefined;
    const message = `No row has class ${this.labels.length}. Check that the numbers do not start at 0: ${this.numbering()}.`;
    return { code: 'possibly-from-zero', message };
  }

  private numbering(): string {
    return `this task numbers its classes from 1 to ${this.labels.length}`;
  }
}
