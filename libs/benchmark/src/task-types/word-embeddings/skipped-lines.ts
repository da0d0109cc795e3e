import { counted, type Problem } from '@holdout/formats';

/** gensim passes over a malformed line of a gold file. So does Holdout, but not silently. */
export function warnOfSkipped(file: string, lines: number[], due: string): Problem[] {
  if (lines.length === 0) return [];
  const first = lines.toSorted((a, b) => a - b).slice(0, 5);
  const message = `Skipped ${counted(lines.length, 'line')} without ${due}: ${first.join(', ')}${lines.length > first.length ? ', …' : ''}. Correct any that should count.`;
  return [{ code: 'lines-skipped', file, line: first[0], message }];
}
