import { counted, Decimals, type ProblemList, quote } from '@holdout/formats';

/** A single-precision softmax can round a certain token's log-probability to just above 0. */
const ROUNDING = 1e-5;

/** Reads one file's log-probabilities, and reports impossible ones. */
export class LogprobReader {
  private readonly decimals = new Decimals();
  private positive: { count: number; line: number; largest: number } | undefined;
  private hasNegative = false;

  constructor(private readonly problems: ProblemList) {}

  /** The sum of the values of one document. */
  sum(cells: readonly string[], line: number): number {
    let total = 0;
    for (const cell of cells) {
      const value = this.decimals.read(cell, line);
      if (Number.isNaN(value)) {
        this.refuse(cell, line);
        return 0;
      }
      if (value > ROUNDING) {
        this.positive ??= { count: 0, line, largest: 0 };
        this.positive.count++;
        this.positive.largest = Math.max(this.positive.largest, value);
      }
      this.hasNegative ||= value < 0;
      total += Math.min(value, 0);
    }
    if (Number.isFinite(total)) return total;
    this.refuse(String(total), line);
    return 0;
  }

  finish(): void {
    this.decimals.finish(this.problems);
    if (!this.positive) return;
    const { count, line, largest } = this.positive;
    const guess = this.hasNegative
      ? 'If they are logits, apply log-softmax. If they are ids or token counts, add the header `id`, `logprob`, `tokens`.'
      : largest <= 1
        ? 'If they are probabilities, take their natural logarithms. If they are losses, negate them.'
        : "If they are losses, negate them, and multiply a mean loss by the document's tokens.";
    const message = `A log-probability is never above 0, but ${counted(count, 'value')} here ${count === 1 ? 'is' : 'are'}. ${guess}`;
    this.problems.addForFile('positive-logprob', message, line);
  }

  private refuse(cell: string, line: number): void {
    if (cell.trim() === '') {
      const message = 'This document has no log-probability. Every one needs it.';
      return this.problems.addForRow('empty-value', line, message);
    }
    const fix = /^\s*-inf/i.test(cell)
      ? 'A probability of 0 makes the perplexity infinite: smooth the model.'
      : 'Write a plain decimal number.';
    this.problems.addForRow(
      'not-a-number',
      line,
      () => `${quote(cell)} is not a finite number. ${fix}`,
    );
  }
}
