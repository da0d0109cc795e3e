/** Reads one cell as a set of labels, however it is written. */
import {
  isJsonObject,
  parseNumber,
  type Problem,
  type ProblemList,
  quote,
  quoteSome,
} from '@holdout/formats';
import type { LabelSet } from '@holdout/metrics';
import { suggest, type TaskRules } from '../../model/index.js';
import { listIn, nestedValue } from '../../readers/columns.js';
import { isClassNumber, labelKey, labelMatcher } from '../../readers/labels.js';
import { CellError, type CellReader } from '../../readers/tables/cell-reader.js';

export type Labelled = Pick<TaskRules, 'labels' | 'labelAliases'>;

const SEPARATORS = [',', ';', '|', ' '];
const FLAGS = new Map(Object.entries({ 0: 0, 1: 1, false: 0, true: 1, no: 0, yes: 1 }));
/** A reader remembers this many cells, since most files have few different ones. */
const REMEMBERED = 10_000;

const PROBABILITIES = new CellError(
  'probabilities',
  'These look like probabilities or logits. Apply your threshold, and write 0 or 1 for each label.',
  'file',
);

export const flagOf = (cell: string): number | undefined => FLAGS.get(labelKey(cell));

export function isFraction(cell: string): boolean {
  const number = parseNumber(cell, true);
  return Number.isFinite(number) && !Number.isInteger(number);
}

/** Sets come out sorted and without repeats. With `side` gold, no message quotes a cell. */
export class SetReader implements CellReader<LabelSet> {
  private readonly labels: string[];
  private readonly match: (cell: string) => number;
  private readonly separator: RegExp;
  private readonly known = new Map<string, LabelSet | CellError>();
  private hasAssumedOrder = false;
  private hasLists = false;
  private hasBrackets = false;
  private hasBlanks = false;

  constructor(
    { labels = [], labelAliases = [] }: Labelled,
    private readonly side: 'gold' | 'predictions',
  ) {
    this.labels = labels;
    this.match = labelMatcher(labels, labelAliases);
    // What occurs inside a label cannot also part two labels.
    const spellings = [...labels, ...labelAliases.map(([alias]) => alias)].join('');
    const free = SEPARATORS.filter((one) => !spellings.includes(one));
    this.separator = new RegExp(`[${free.join('')}]`);
  }

  read(cell: string): LabelSet | CellError {
    const set = this.known.get(cell) ?? this.parse(cell.trim());
    if (this.known.size < REMEMBERED) this.known.set(cell, set);
    return set;
  }

  /** Whether a cell is plainly a set of labels, and so no id, text or column's name. */
  isSet(cell: string): boolean {
    return cell.trim() !== '' && !(this.read(cell) instanceof CellError);
  }

  finish(problems: ProblemList): void {
    if (!this.hasAssumedOrder || !(this.hasLists || this.hasBlanks)) return;
    const message =
      'Some rows have a 0 or 1 for each label, and others do not. Write all rows alike. If the first ' +
      'row is a header, add a column of ids named `id`.';
    problems.addForFile('bad-label-set', message);
  }

  warning(): Problem | undefined {
    if (this.hasBlanks && this.hasBrackets && !this.hasAssumedOrder) {
      const message =
        'Some rows have a list, and others nothing or null, which was read as no label. Check that those did not fail, and write [] for no label.';
      return { code: 'missing-lists', message };
    }
    if (!this.hasAssumedOrder) return undefined;
    const message =
      `The 0s and 1s have no names, so they were read in the order of the task's labels: ` +
      `${quoteSome(this.labels, 12)}. In any other order the score is wrong. Name the labels to be sure.`;
    return { code: 'label-order-assumed', message };
  }

  private parse(text: string): LabelSet | CellError {
    this.hasBlanks ||= text === '';
    this.hasBrackets ||= /^[[({]/.test(text);
    const nested = nestedValue(text);
    if (isJsonObject(nested)) return this.ofNamedFlags(nested);
    const items = this.itemsIn(text);
    const positions = items.map(this.match);
    const set = [...new Set(positions)].sort((a, b) => a - b);
    const areLabels = !positions.some(Number.isNaN);
    // Where 0 and 1 are labels too, only a repeat shows that a list has a flag for each label.
    const areFlags = items.every((item) => flagOf(item) !== undefined);
    const mayBeFlags = areFlags && (!areLabels || set.length < items.length);
    if (areLabels && !mayBeFlags) {
      this.hasLists ||= set.length > 0;
      return set;
    }
    if (items.some(isFraction)) return PROBABILITIES;
    if (!mayBeFlags || items.length === 1) {
      return this.unknown(items[positions.findIndex(Number.isNaN)]);
    }
    if (items.length !== this.labels.length || (areLabels && items.length === 2)) {
      const message =
        `These 0s and 1s are not plainly one for each of the ${this.labels.length} labels. ` +
        'Give each label a column of its own, or list the labels that apply, each once.';
      return new CellError('bad-label-set', message);
    }
    this.hasAssumedOrder = true;
    return this.ofFlags(items);
  }

  private itemsIn(text: string): string[] {
    if (!Number.isNaN(this.match(text)) && !this.separator.test(text)) return [text];
    // Python writes tuples and sets in other brackets, and an empty set as `set()`.
    const inner = /^(?:set)?[[({]([^]*)[\])}]$/.exec(text)?.[1];
    const items = inner === undefined ? text.split(this.separator) : listIn(`[${inner}]`);
    return items.map((item) => item.trim()).filter((item) => item !== '');
  }

  private ofNamedFlags(flags: Record<string, unknown>): LabelSet | CellError {
    const cells = new Array<string | undefined>(this.labels.length).fill(undefined);
    for (const [name, flag] of Object.entries(flags)) {
      if (Number.isNaN(this.match(name))) return this.unknown(name);
      cells[this.match(name)] = typeof flag === 'string' ? flag : JSON.stringify(flag);
    }
    if (Object.keys(flags).length === 0) return [];
    return this.ofFlags(cells.map((cell) => cell ?? ''));
  }

  private ofFlags(cells: string[]): LabelSet | CellError {
    const flags = cells.map(flagOf);
    const wrong = flags.indexOf(undefined);
    if (wrong < 0) return [...flags.keys()].filter((at) => flags[at] === 1);
    if (cells.some(isFraction)) return PROBABILITIES;
    const found = this.side === 'gold' ? 'another value' : quote(cells[wrong]);
    const message = `The label ${quote(this.labels[wrong])} has ${cells[wrong].trim() === '' ? 'no value' : found} in this row. Write 0 or 1.`;
    return new CellError('bad-label-set', message);
  }

  private unknown(item: string): CellError {
    const { labels, side } = this;
    if (isClassNumber(item) && !labels.some(isClassNumber)) {
      const fix =
        side === 'gold'
          ? 'Say what each number means in `labelAliases`.'
          : `Write their names: ${quoteSome(labels, 12)}.`;
      return new CellError('class-numbers', `The labels are given as numbers. ${fix}`, 'file');
    }
    return new CellError('unknown-label', () =>
      side === 'gold'
        ? "This row has a label that is not among the task's `labels`. Correct it, or declare it in `labels` or `labelAliases`."
        : `${quote(item)} is not a label.${suggest(item, labels)} The labels are ${quoteSome(labels, 12)}. For none, leave the cell empty or write [].`,
    );
  }
}
