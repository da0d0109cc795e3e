import type { Schemas } from '@holdout/client';
import { interval, score } from '../ui/format.js';

export const spellP = (p: number): string => (p < 0.001 ? '< 0.001' : p.toFixed(3));

/** The outcome as a claim, and then its grounds. */
export function verdict(
  { a, b, statistic, difference, interval: ends, p, significant, basis }: Schemas['Comparison'],
  direction: 'higher' | 'lower',
): [claim: string, grounds: string] {
  const [better, worse] = difference > 0 === (direction === 'higher') ? [a, b] : [b, a];
  const figures =
    `A’s ${statistic} minus B’s is ${score(difference, basis)}, with a 95% interval of ` +
    `${interval(ends, basis)} and p ${p < 0.001 ? '' : '= '}${spellP(p)}.` +
    (direction === 'lower' ? ' Lower is better.' : '');
  return significant
    ? [`“${better.name}” is better than “${worse.name}”.`, figures]
    : [
        `“${a.name}” and “${b.name}” cannot be told apart on this test set.`,
        `${figures} That does not show that they are equal.`,
      ];
}
