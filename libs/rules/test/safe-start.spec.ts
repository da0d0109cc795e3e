import { missingQuota } from '@holdout/rules';
import { outcome, World, type PhaseSpec } from './world.js';

function warningsOn(phase: PhaseSpec, labelled = ['T'], downloads: string[] = []) {
  const world = new World();
  // A consequence would make the command ask first.
  expect(outcome(world.push({ phases: [phase], downloads }))).not.toContain('no-quota');
  return missingQuota(world.state, world.phase(), labelled).map(({ code }) => code);
}

it.each(['full', 'rounded', 'sealed', 'blind'] as const)(
  'asks for a quota under %s',
  (feedback) => {
    expect(warningsOn({ name: 'main', feedback })).toEqual(['no-quota']);
    expect(warningsOn({ name: 'main', feedback, quota: { perMonth: 6 } })).toEqual([]);
  },
);

it.each(['dev', 'Development', 'practice-2', 'round1_dev', 'validation'])('spares %s', (name) => {
  expect(warningsOn({ name })).toEqual([]);
});

it.each(['test', 'dev-test', 'devtest', 'evaluation', 'device'])('does not spare %s', (name) => {
  expect(warningsOn({ name })).toEqual(['no-quota']);
});

it('spares a phase without hidden labels', () => {
  expect(warningsOn({ name: 'main' }, [])).toEqual([]);
  expect(warningsOn({ name: 'main' }, ['T'], ['A.csv'])).toEqual([]);
  expect(warningsOn({ name: 'main' }, ['T'], ['B.csv'])).toEqual(['no-quota']);
});
