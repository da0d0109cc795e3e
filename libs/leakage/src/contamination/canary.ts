import { countLineEnds, type Passage } from '@holdout/formats';
import type { Place } from './gram-index.js';

const KEPT_PLACES = 10;

export interface CanaryReport {
  text: string;
  /** Lines of the corpus that have it. */
  found: number;
  /** The first few places that have it. */
  places: Place[];
}

/** Looks for the canary in either case, wrapped at any space, and in every field of a record. */
export function canaryFinder(canary: string): {
  report: CanaryReport;
  see(passage: Passage): void;
} {
  const escaped = canary.trim().replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  const pattern = new RegExp(escaped.replace(/\s+/g, '\\s+'), 'gi');
  const report: CanaryReport = { text: canary, found: 0, places: [] };
  let last: Place | undefined;
  let tail = '';

  function note(file: string, line: number): void {
    if (last?.file === file && last.line >= line) return;
    last = { file, line };
    if (report.found++ < KEPT_PLACES) report.places.push(last);
  }

  function see({ file, line, text, continues, record }: Passage): void {
    if (record !== undefined) {
      if (record.search(pattern) >= 0 || text.search(pattern) >= 0) note(file, line);
      return;
    }
    const before = continues ? tail : '';
    const whole = before + text;
    let [at, lineAt] = [0, line - countLineEnds(before)];
    for (const { index } of whole.matchAll(pattern)) {
      lineAt += countLineEnds(whole.slice(at, index));
      at = index;
      note(file, lineAt);
    }
    tail = whole.slice(-2 * canary.length);
  }

  return { report, see };
}
