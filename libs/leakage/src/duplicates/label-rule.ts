import type { TaskExamples } from '@holdout/formats';
import { numberOf, numbersOf } from '../labels/number-shift.js';

/** Numbers conflict if they are further apart than this share of the test labels' range. */
const TOLERANCE = 0.1;
const ROUNDING = 1e-9;

/** The least and greatest of some rows' labels: if any label conflicts, one of these does. */
export type LabelSpan = readonly [string, string] | undefined;

/** How one task's labels are compared. */
export class LabelRule {
  private readonly kind: TaskExamples['labelKind'];
  private readonly tolerance: number = 0;

  constructor({ labelKind, test }: TaskExamples) {
    this.kind = labelKind;
    if (labelKind === 'number') {
      const sorted = numbersOf(test);
      this.tolerance = TOLERANCE * ((sorted.at(-1) ?? 0) - (sorted.at(0) ?? 0)) + ROUNDING;
    }
  }

  /** Widens the span to include the label, or returns the same object if it already does. */
  widen(span: LabelSpan, label: string | undefined): LabelSpan {
    if (!this.comparable(label)) return span;
    if (!span) return [label, label];
    if (this.before(label, span[0])) return [label, span[1]];
    return this.before(span[1], label) ? [span[0], label] : span;
  }

  /** Whether the label conflicts with any in the span, or null if either is missing. */
  conflicts(span: LabelSpan, label: string | undefined): boolean | null {
    if (!span || !this.comparable(label)) return null;
    return span.some((end) =>
      this.kind === 'number'
        ? Math.abs(Number(end) - Number(label)) > this.tolerance
        : end !== label,
    );
  }

  private comparable(label: string | undefined): label is string {
    if (label === undefined || this.kind === 'none') return false;
    return this.kind !== 'number' || Number.isFinite(numberOf(label));
  }

  private before(a: string, b: string): boolean {
    return this.kind === 'number' ? Number(a) < Number(b) : a < b;
  }
}
