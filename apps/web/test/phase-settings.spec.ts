import * as settings from '../src/manage/settings/phase-settings.js';
import { clockOf, momentOf, writtenOf } from '../src/manage/settings/zones.js';

const POLICIES = [
  { feedback: 'full', seals: false, isSplit: false },
  { feedback: 'sealed', seals: true, isSplit: true },
  { feedback: 'blind', seals: true, isSplit: false },
] satisfies settings.Policies;
const readSettings = (text: string) => settings.readSettings(text, POLICIES);
const withSettings = (text: string, path: (string | number)[], changes: object) =>
  settings.withSettings(text, path, changes, POLICIES);

const ONE = `# A comment
slug: pets          # aligned
feedback:   sealed  # the policy
quota:
    perDay: 2       # enough
    total: 9
closes: 2027-03-15T23:59:59-12:00

# The tasks
tasks:
- { name: pets, labels: [01, 1.10], gold: "pets.tsv" }
`;

const SEVERAL = `feedback: sealed
quota: {perDay: 2}
closes: 2027-03-15T23:59:59Z
reveal: { entries: all }
phases:
  - opens: 2027-01-01T00:00:00Z
    name: dev
    tasks: []
  - {name: test, opens: 2027-03-01T00:00:00Z} # last
`;

describe('editing the settings of a definition', () => {
  it.each([
    [{ feedback: 'blind' }, 'sealed  #', 'blind  #'],
    [{ 'quota.perDay': '5' }, 'perDay: 2 ', 'perDay: 5 '],
    [{ 'quota.perDay': '' }, 'perDay: 2       # enough', '# enough'],
    [{ 'quota.total': '' }, '    total: 9\n', ''],
    [{ 'quota.perMonth': '30' }, 'total: 9\n', 'total: 9\n    perMonth: 30\n'],
    [{ 'quota.perMonth': 'a: #b' }, 'total: 9\n', 'total: 9\n    perMonth: "a: #b"\n'],
    [{ 'quota.perDay': '', 'quota.total': '' }, /quota:[^]*total: 9/, 'quota: none'],
    [{ closes: '' }, /closes.*\n/, ''],
    [{ opens: '2027-01-01T00:00:00Z' }, '-12:00\n', '-12:00\nopens: 2027-01-01T00:00:00Z\n'],
    [{ 'reveal.every': 'week' }, '-12:00\n', '-12:00\nreveal: { every: week }\n'],
    [{ feedback: 'sealed', opens: '', 'quota.total': '9' }, '', ''],
  ])('changes nothing but %j', (changes, before, after) => {
    const expected = ONE.replace(before, after);
    expect(withSettings(ONE, [], changes)).toBe(expected);
    const windows = (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
    expect(withSettings(windows(ONE), [], changes)).toBe(windows(expected));
  });

  it.each([
    [0, { closes: '' }, 'name: dev\n', 'name: dev\n    closes: null\n'],
    [0, { opens: '' }, '- opens: 2027-01-01T00:00:00Z', '- '],
    [0, { 'quota.total': '7' }, 'dev\n', 'dev\n    quota: { perDay: 2, total: 7 }\n'],
    [1, { 'quota.perDay': '' }, 'Z}', 'Z, quota: none}'],
    [1, { opens: '' }, ', opens: 2027-03-01T00:00:00Z', ''],
    [1, { 'reveal.every': 'month' }, 'Z}', 'Z, reveal: { entries: all, every: month }}'],
    [1, { feedback: 'full', 'reveal.every': 'month' }, 'Z}', 'Z, feedback: full}'],
  ])('changes phase %i alone: %j', (at, changes, before, after) => {
    const edited = withSettings(SEVERAL, ['phases', at], changes);
    expect(edited).toBe(SEVERAL.replace(before, after));
    expect(readSettings(edited)![1 - at]).toEqual(readSettings(SEVERAL)![1 - at]);
  });

  it('writes no reveal under a policy that hides nothing', () => {
    expect(withSettings('feedback: full\n', [], { 'reveal.every': 'week' })).toBe(
      'feedback: full\n',
    );
  });

  it('fills a key that has no value', () => {
    expect(withSettings('closes:  # soon\nslug: a', [], { closes: 'x' })).toBe(
      'closes: x  # soon\nslug: a',
    );
  });

  it.each([
    'quota: &q { perDay: 2 }\nphases: [{ name: a, quota: *q }]',
    'phases: [&a { name: a }, { <<: *a, name: b }]',
    'slug: [',
    '',
  ])('leaves %j to the text editor', (text) => expect(readSettings(text)).toBeUndefined());
});

describe('time zones', () => {
  it('shows and writes a deadline anywhere on Earth', () => {
    const clock = { day: '2027-03-15', time: '23:59:59' };
    expect(clockOf(momentOf('2027-03-16 11:59:59z')!, 'AoE')).toEqual(clock);
    expect(writtenOf(clock, 'AoE')).toBe('2027-03-15T23:59:59-12:00');
    expect(writtenOf({ ...clock, time: '09:30' }, 'UTC')).toBe('2027-03-15T09:30:00Z');
  });
});
