import { readFileSync } from 'node:fs';
import { describeWithReference, readReference, readReferenceJson } from '@holdout/testing';
import { benchmarkOf, codes, cycle, problemsOf } from './harness.js';
import { conllu, GOLD, PREDICTED, treebank } from './samples/dependency-parsing.js';
import { problem, taskOf } from './task-of.js';

const edgeCases: any[] = JSON.parse(
  readFileSync(new URL('fixtures/parsing-edge-cases.json', import.meta.url), 'utf8'),
);
const TASK = { type: 'dependency-parsing', metrics: 'las', report: ['uas', 'upos'] };
const open = (keys = {}, gold: string | Buffer = treebank(GOLD)) =>
  taskOf({ ...TASK, ...keys }, gold);

/** The treebank with `_` in these columns, from 1. */
const without = (text: string, ...columns: number[]) =>
  text.replace(/^\d.*/gm, (line) =>
    line
      .split('\t')
      .map((cell, at) => (columns.includes(at + 1) ? '_' : cell))
      .join('\t'),
  );

async function expectAgreement({ expected }: any, gold: string | Buffer, run: string | Buffer) {
  const { metrics } = await (await open({}, gold)).result(run);
  for (const name of ['UPOS', 'UAS', 'LAS']) {
    expect(metrics[name.toLowerCase()].median! / 100).toBeCloseTo(expected[name].score, 10);
  }
}

const REFUSED: Record<string, string> = {
  'two roots': 'not-a-tree',
  'a cycle': 'not-a-tree',
  'head outside the sentence': 'bad-head',
  'head is _': 'bad-head',
  'different text': 'misaligned',
  'spaces for tabs': 'ragged-row',
};

describe("the official scorer's edge cases", () => {
  it.each(edgeCases)('$name', async (one) => {
    if (!one.expected.error) return expectAgreement(one, one.gold, one.predictions);
    const { problems, result } = await (await open({}, one.gold)).send(one.predictions);
    // Editors drop the last empty line, and the known lengths show whether a file was cut short.
    if (one.name === 'no final blank line') expect(result!.score.median).toBe(100);
    else expect(codes(problems)).toEqual([REFUSED[one.name]]);
  });
});

describeWithReference('real treebanks', () => {
  it("give UDPipe the official scorer's values", async () => {
    const [one] = readReferenceJson('parsing', 'cases.json');
    await expectAgreement(
      one,
      readReference('parsing', one.gold),
      readReference('parsing', one.predictions),
    );
  });

  it('are hosted as they are', async () => {
    const one = readReferenceJson('shared-tasks', 'cases.json').find(
      ({ task }: any) => task === 'ud',
    );
    const { submit, warnings } = await benchmarkOf(
      { tasks: [{ name: 'en_pud', gold: 'test.conllu', ...TASK }] },
      { 'test.conllu': readReference('shared-tasks', one.gold) },
    );
    const outcome = await submit({
      'en_pud.conllu': readReference('shared-tasks', one.predictions),
    });
    expect([...warnings, ...outcome.problems, ...outcome.warnings]).toEqual([]);
    for (const id of ['upos', 'uas', 'las']) {
      expect(outcome.result!.tasks.en_pud.metrics[id].median! / 100).toBeCloseTo(
        one.expected[id],
        10,
      );
    }
  });
});

describe('predictions', () => {
  const run = treebank(PREDICTED);

  it.each([
    ['unparsed', undefined, 'HEAD', without(run, 4, 7, 8)],
    ['misaligned', 6, '3 words', treebank(PREDICTED.with(1, [...PREDICTED[1], '. PUNCT 2 punct']))],
    ['misaligned', 6, 'sentence 3', treebank([PREDICTED[0], PREDICTED[2], PREDICTED[1]])],
    ['wrong-row-count', 6, 'part at sentence 2', treebank(PREDICTED.toSpliced(1, 1))],
    ['bad-word-id', 5, 'empty line', PREDICTED.map(conllu).join('')],
    ['not-a-tree', 6, 'cycle', treebank(PREDICTED.with(1, ['Zoë X 1 dep', 'left X 0 root']))],
    ['not-conllu', undefined, 'JSON', '[{"heads": [0]}]'],
  ])('are refused with %s at line %s', async (code, line, words, file) => {
    expect((await (await open()).send(file)).problems[0]).toEqual(problem(code, line, words));
  });

  it('of a parser with no tagger are scored with a warning', async () => {
    const { warnings, result } = await (await open()).send(without(run, 4));
    expect([codes(warnings), result!.score.median]).toEqual([['unfilled-column'], 75]);
  });

  it('need no heads where only tags are scored', async () => {
    const { score } = await open({ metrics: 'upos', report: [] });
    expect(await score(without(run, 7, 8))).toBe(87.5);
  });

  it('are explained by tag and by relation', async () => {
    const [tags, relations] = (await (await open()).result(run)).breakdown!;
    expect(tags.rows[0]).toEqual({ name: 'NOUN', values: [50, 100, 200 / 3, 1] });
    expect(relations.rows.slice(1, 4)).toEqual([
      { name: 'nmod', values: [100, 100, 100, 1] },
      { name: 'nsubj', values: [100, 50, 200 / 3, 2] },
      { name: 'punct', values: [0, 0, 0, 1] },
    ]);
  });

  it('in another scheme get a warning', async () => {
    const gold = treebank(cycle(GOLD, 400));
    const { findings } = await (
      await open({}, gold)
    ).send(gold.replaceAll('NOUN', 'NN').replaceAll('nsubj', 'SBJ'));
    expect(codes(findings)).toEqual(expect.arrayContaining(['unknown-tags', 'unknown-relations']));
  });
});

describe('the gold', () => {
  const comments = [
    '# newdoc id = a\n# genre = news\n',
    '# genre = web\n',
    '# newdoc\n# genre = web\n',
  ];
  const gold = GOLD.map((words, row) => `${comments[row]}${conllu(words)}\n`).join('');

  it('is refused if it is blind', async () => {
    expect(codes(await problemsOf(() => open({}, without(gold, 7, 8))))).toEqual(['hidden-labels']);
  });

  it('is sliced by its comments', async () => {
    const { result } = await open({ columns: { slices: 'genre' } }, gold);
    expect((await result(treebank(PREDICTED))).slices!.genre).toMatchObject({
      news: { score: { median: 50 } },
      web: { score: { median: 100 } },
    });
  });

  it.each([
    [{}, [0, 1, 2]],
    [{ cluster: 'newdoc' }, [0, 0, 1]],
  ])('with the columns %j is resampled in the units %j', async (columns, units) => {
    const { testSet } = await open({ columns }, gold);
    expect(Array.from(testSet.units(testSet.manifest.tasks[0], 'all'))).toEqual(units);
  });
});
