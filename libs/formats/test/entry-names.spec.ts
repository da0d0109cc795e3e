import { describeSides, entryNames, sideNames } from '../src/index.js';

it('tells entries of one name apart by their team, and then by their id', () => {
  const entry = (submissionId: string, name: string, team: string) => ({
    submissionId,
    name,
    team: { name: team },
  });
  const entries = [
    entry('11111111-a', 'BERT', 'North'),
    entry('22222222-a', 'BERT', 'South'),
    entry('33333333-a', 'BERT', 'South'),
    entry('44444444-a', 'T5', 'South'),
  ];
  expect(entryNames(entries)).toEqual([
    'BERT (North)',
    'BERT (South) (22222222)',
    'BERT (South) (33333333)',
    'T5',
  ]);
});

it('tells the sides of a comparison apart, also where only a cut makes them alike', () => {
  const a = { name: 'BERT', team: 'North' };
  expect(sideNames({ a, b: { ...a, team: 'South' } })).toEqual(['BERT (North)', 'BERT (South)']);
  expect(sideNames({ a, b: a })).toEqual(['BERT (A)', 'BERT (B)']);
  const long = { a: { name: 'runs/one' }, b: { name: 'runs/two' } };
  expect(sideNames(long, (name) => name.slice(0, 4))).toEqual(['runs (A)', 'runs (B)']);
});

it('says which side is late, and which has a later cut-off', () => {
  const pair = { a: { name: 'a', late: true }, b: { name: 'b', trainedAfterInputs: true } };
  expect(describeSides(pair, ['A', 'B'])).toEqual([
    expect.stringMatching(/^A is late/),
    expect.stringMatching(/^B has a later cut-off/),
  ]);
});
