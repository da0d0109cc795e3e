import type { Schemas } from '@holdout/client';
import { sideNames } from '@holdout/formats/tables';
import { gap, hasInterval, interval } from '../ui/format.js';

export const spellP = (p: number): string => (p < 0.001 ? '< 0.001' : p.toFixed(3));

type Test = Schemas['Comparison']['tasks'][string];

/** The outcome for a table's cell. */
export function shortVerdict(test: Test, direction: 'higher' | 'lower'): string {
  if (!hasInterval(test)) return 'Not tested';
  if (!test.significant) return 'Not distinguishable';
  return `${test.difference > 0 === (direction === 'higher') ? 'A' : 'B'} is better`;
}

export const quotedNames = (comparison: Schemas['Comparison']): string[] =>
  sideNames(comparison).map((name) => `“${name}”`);

/** The outcome as a claim, and then its grounds. */
export function verdict(
  comparison: Schemas['Comparison'],
  direction: 'higher' | 'lower',
): [claim: string, grounds: string] {
  const [a, b] = quotedNames(comparison);
  const { statistic, difference, interval: ends, p, significant, precision } = comparison;
  const minus = `A’s ${statistic} minus B’s is ${gap(difference, precision)}`;
  const which = direction === 'lower' ? ' Lower is better.' : '';
  if (!hasInterval(comparison)) {
    return [
      `There is no test of ${a} against ${b}.`,
      `${minus}.${which} One or both have no interval, so nothing says whether that is luck.`,
    ];
  }
  const [better, worse] = difference > 0 === (direction === 'higher') ? [a, b] : [b, a];
  const figures =
    `${minus}, with a 95% interval of ` +
    `${interval(ends, precision, true)} and p ${p < 0.001 ? '' : '= '}${spellP(p)}.${which}`;
  return significant
    ? [`${better} is better than ${worse}.`, figures]
    : [
        `${a} and ${b} cannot be told apart on this test set.`,
        `${figures} That does not show that they are equal.`,
      ];
}
