import { idsTell, orderTells } from '../../src/proposal/leaks.js';
import { cycle, randomOf } from '../harness.js';
import { csv, drawn, jsonl, proposed } from './proposed.js';

const SIZE = 200;
const LABELS = drawn(SIZE);
const SORTED = LABELS.toSorted();

const fileOf = (labels: string[], more: (label: string, row: number) => object = () => ({})) =>
  jsonl(labels.map((label, row) => ({ ...more(label, row), text: `text ${row}`, label })));

/** Looks a row's label up by its text, as only the organiser can. */
const knowing = (labels: string[]) => (input: Record<string, string>) =>
  labels[Number(input.text.slice(5))];

describe('columns', () => {
  const noise = randomOf(7, SIZE);
  const file = fileOf(LABELS, (label, row) => ({
    label_text: label.toUpperCase(),
    annotator_1: label,
    explanation: `Row ${row} is plainly about a ${label}`,
    legs: label === 'cat' ? noise[row] : 1 + noise[row],
    title: noise[row] < 0.9 ? `${label}s` : 'both',
    length: noise[row],
    comment: `I am sure of row ${row}`,
  }));

  it('are kept back unless they are known inputs, with a note on those that tell', async () => {
    const made = await proposed(file);
    expect(made.inputs()[3]).toEqual({ id: 3, text: 'text 3' });
    const noted = made.report.columns.filter(({ note }) => note).map(({ name }) => name);
    expect(noted).toEqual(['label_text', 'annotator_1', 'explanation', 'legs', 'title']);
  });

  it('are published on request with a warning, but never a copy of the labels', async () => {
    const told = async (text: string) => (await proposed(file, { text: ['text', text] })).warned;
    expect(await told('length')).not.toContain('column-tells-label');
    expect(await told('legs')).toContain('column-tells-label');
    for (const copy of ['label', 'label_text', 'annotator_1'])
      expect((await proposed(file, { text: ['text', copy] })).asked).toEqual(['choose-text']);
  });

  it('must not hold a copy of sealed labels within the text, as in a push', async () => {
    const rows = LABELS.map((label, row) => [
      `it ${label === 'cat' ? 'purrs' : 'barks'} ${row}`,
      label,
    ]);
    expect((await proposed(csv('text,label', rows))).warned).toEqual(['column-tells-label']);
    expect((await proposed(csv('text,label', rows), { feedback: 'blind' })).asked).toEqual([
      'choose-text',
    ]);
  });

  it('bring a warning if the text spells its class', async () => {
    const rows = LABELS.map((label, row) => [
      `${'so '.repeat(row % 5)}text ${row} [${label}]`,
      label,
    ]);
    expect((await proposed(csv('text,label', rows))).warned).toContain('column-tells-label');
  });
});

describe('ids and order', () => {
  const hex = randomOf(3, 2 * SIZE).map((draw) => Math.floor(draw * 2 ** 16).toString(16));
  const rank = (label: string, row: number) => (label === 'cat' ? row : SIZE + row);

  it.each([
    ['a sorted file', SORTED, undefined],
    ['a sorted file that numbers its rows', SORTED, (_, row) => ({ id: row })],
    ['classes that take turns', cycle(['a', 'b', 'c'], SIZE), undefined],
    ['ids from before a shuffle', LABELS, (label, row) => ({ id: rank(label, row) })],
    ['even and odd ids', LABELS, (label, row) => ({ id: 2 * row + Number(label === 'cat') })],
    ['ids that start with the class', LABELS, (label, row) => ({ id: `${label}_${row}` })],
    ['ids that end with it', LABELS, (label, row) => ({ id: `${hex[row]}${row}${label[0]}` })],
    ['ids that hold it', LABELS, (label, row) => ({ id: `${row}-${label}-${(row * 7) % 13}` })],
    ['a tiny sorted file', ['a', 'a', 'a', 'b', 'b', 'b'], undefined],
  ])('are replaced for %s', async (_, labels, more) => {
    const made = await proposed(fileOf(labels, more));
    expect(made.warned).toEqual(['rows-shuffled']);
    const inputs = made.inputs();
    expect(
      inputs.every(({ id }, at) => /^ex-\w{4}-\d+$/.test(id) && Number(id.slice(8)) === at + 1),
    ).toBe(true);
    const published = inputs.map(knowing(labels));
    const changes = published.filter((label, at) => at > 0 && label !== published[at - 1]).length;
    // Two classes in no order change at every other row, and three at two rows of three.
    if (labels.length === SIZE) expect(Math.abs(changes / SIZE - 0.58)).toBeLessThan(0.2);
    expect(await made.score(knowing(labels))).toBe(100);
  });

  it('are replaced for sorted numbers', async () => {
    const made = await proposed(fileOf(SORTED.map((_, row) => String(row + 0.5))));
    expect(made.choices).toMatchObject({ type: 'regression', shuffle: true });
  });

  it('refuse predictions under the old ids, and are the same for the same file', async () => {
    const made = await proposed(fileOf(SORTED, (_, id) => ({ id })));
    const old = jsonl(SORTED.map((prediction, id) => ({ id, prediction })));
    expect((await made.scoreFile('run.jsonl', old)).problems).not.toEqual([]);
    const again = await proposed(
      csv(
        'id,text,label',
        SORTED.map((label, id) => [id, `text ${id}`, label]),
      ),
      { metric: 'mcc' },
    );
    expect(again.inputs()).toEqual(made.inputs());
  });

  it('refuse predictions for the file as it was before a label was corrected', async () => {
    const before = (await proposed(fileOf(SORTED))).inputs();
    const old = jsonl(before.map((row) => ({ id: row.id, prediction: knowing(SORTED)(row) })));
    const corrected = await proposed(fileOf(SORTED.with(0, 'dog')));
    expect((await corrected.scoreFile('run.jsonl', old)).problems).not.toEqual([]);
  });

  it('keep harmless ids, but not the order of a sorted file', async () => {
    const rows = LABELS.map((label, row) => [row + 10, `text ${row}`, label]);
    const made = await proposed(
      csv(
        'id,text,label',
        rows.toSorted((a, b) => a[2].localeCompare(b[2])),
      ),
    );
    expect(made.warned).toEqual(['rows-sorted']);
    expect(made.inputs()).toEqual(rows.map(([id, text]) => ({ id, text })));
    expect(await made.median('run.txt', LABELS.join('\n'))).toBe(100);
  });

  it('are kept on request, with a warning', async () => {
    expect((await proposed(fileOf(SORTED), { shuffle: false })).warned).toEqual([
      'order-tells-label',
    ]);
  });

  it('seldom seem to tell by chance', () => {
    const rows = [...Array(SIZE).keys()];
    const alarms = [...Array(300).keys()].filter((seed) => {
      const labels = drawn(SIZE, [...'abcdefghij'].slice(0, 2 + (seed % 9)), seed);
      return orderTells(labels) || idsTell(rows.map(String), labels, rows);
    });
    expect(alarms.length).toBeLessThan(4);
  });
});

it('lists the classes in an order that says nothing of the rows', async () => {
  const made = await proposed(fileOf(['10', '10', '10', '-1', '2', '10', '2.0', '-1']));
  expect(made.choices.classes).toEqual(['-1', '2', '10']);
});
