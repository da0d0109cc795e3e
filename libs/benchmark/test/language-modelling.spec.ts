import { parseDefinition, suiteDirection, summariseTasks } from '@holdout/benchmark';
import { describeWithReference, readReference, readReferenceJson } from '@holdout/testing';
import { CLASSES, codes, problemsOf, yamlOf } from './harness.js';
import { problem, taskOf } from './task-of.js';

const TASK = { type: 'language-modelling', metrics: 'word-perplexity' };
const open = (keys = {}, gold = 'a b c\nd e\n', name?: string) =>
  taskOf({ ...TASK, ...keys }, gold, name);

describe('log-probabilities', () => {
  it.each([
    ['one total a line', '-6.5\n-3.5\n'],
    ['ids and no header', '1\t-3.5\n0\t-6.5\n'],
    ['semicolons and decimal commas', 'doc_id;log_likelihood\n0;-6,5\n1;-3,5\n'],
    ['a JSON array', '[-6.5, -3.5]'],
    ['a JSON map', '{"1": -3.5, "0": -6.5}'],
    ['lists in JSON Lines', '{"logprobs": [-1, -2, -3.5]}\n{"logprobs": [-3, -0.5]}\n'],
    ['values between tabs, and gaps', '-1\t-2\t-3.5\r\n\r\n-3\t-0.5\t\r\n\r\n'],
    ['a value that rounding left above 0', '1e-7 -3 -3.5\n-3 -0.5\n'],
  ])('are read as %s', async (_, file) => {
    expect(await (await open()).score(file)).toBeCloseTo(Math.exp(2), 9);
  });

  it('take an empty line for an empty document, which has one word', async () => {
    const { score } = await open({}, 'a b\n\nc\n');
    expect(await score('-1 -2\n\n-5\n')).toBeCloseTo(Math.exp(2), 9);
  });

  it("follow the gold file's order where they have no ids", async () => {
    const gold = 'id,text\nz,a b c\nm,d\na,e f\n';
    const { send } = await open({}, gold, 'gold.csv');
    expect((await send('-1 -1 -1\n-1\n-1 -1\n')).warnings).toEqual([]);
    const { warnings } = await send('-2 -2\n-1\n-1 -1 -1\n');
    expect(warnings).toEqual([problem('fewer-values-than-words', 1, '1 line')]);
  });

  it.each([
    ['id,logprob\n0,6.5\n1,3.5\n', problem('positive-logprob', 2, 'losses, negate')],
    ['0.1 0.2 0.3\n0.5 0.5\n', problem('positive-logprob', 1, 'probabilities')],
    ['-1 -2 -3\n-1 4\n', problem('positive-logprob', 2, 'logits')],
    ['id,loss\n0,2.1\n1,1.7\n', problem('missing-column', undefined, 'mean loss')],
    ['-1 -inf -3\n-1 -4\n', problem('not-a-number', 1, 'smooth')],
    ['-1e308 -1e308 -1\n-1 -4\n', problem('not-a-number', 1, 'finite')],
    ['{"logprobs": [null, -1, -2]}\n{"logprobs": [-1]}\n', problem('not-a-number', 1, '"null"')],
    ['{"logprobs": []}\n{"logprobs": [-1]}\n', problem('empty-value', 1, 'no log-probability')],
    ['\n-1 -4\n', problem('empty-value', 1, 'no log-probability')],
    ['-1 -2 -3\n', problem('wrong-row-count', undefined, '2 documents')],
    ['-1\n-2\n-3\n', problem('wrong-row-count', undefined, '2 documents')],
    ['id,logprob\n0,-6.5\n', problem('missing-ids', undefined, '"1"')],
  ])('are refused (%#)', async (file, expected) => {
    expect((await (await open()).send(file)).problems).toEqual([expected]);
  });

  it('need token counts only for token-perplexity', async () => {
    const { send } = await open({ report: 'token-perplexity' });
    const bad = 'id,logprob,tokens\n0,-6,0\n1,-4,2.5\n';
    expect(codes((await send('-6\n-4\n')).problems)).toEqual(['missing-column']);
    expect(codes((await send(bad)).problems)).toEqual(['bad-token-count', 'bad-token-count']);
    expect((await (await open()).send(bad)).status).toBe('scored');
  });

  it('draw a warning if they look like means', async () => {
    const { warnings } = await (await open()).send('-1.2\n-1.1\n');
    expect(codes(warnings)).toEqual(['implausible-logprobs']);
  });
});

describe('a task where lower is better', () => {
  it('is ranked so, unscaled, and marked as self-reported', async () => {
    const { testSet, track, result } = await open({ metrics: 'bits-per-byte' });
    expect(suiteDirection(summariseTasks(testSet.manifest), track)).toBe('lower');
    const { score, selfReported } = await result('-6\n-2\n');
    expect([score.median, selfReported]).toEqual([1 / Math.LN2, true]);
  });

  it('rejects a value that overflows, since 0 would win', async () => {
    const outcome = await (await open()).send('-4000\n-1\n');
    expect(outcome).toMatchObject({ status: 'rejected', result: null });
    expect(outcome.problems).toEqual([problem('undefined-metric', undefined, 'word-perplexity')]);
  });

  it('cannot be averaged with one where higher is, but can stand beside it', async () => {
    const suite = (weight: number) =>
      yamlOf({
        tasks: [
          { name: 'LM', gold: 'a.txt', ...TASK, weight },
          { name: 'NLI', gold: 'b.tsv', ...CLASSES },
        ],
      });
    expect(codes(await problemsOf(() => parseDefinition(suite(1))))).toEqual(['mixed-directions']);
    expect(parseDefinition(suite(0)).phases[0].tasks).toHaveLength(2);
  });

  it('warns of gold whose empty lines and padding count as words', async () => {
    const { warnings } = await open({}, 'a b \nc\n\n');
    expect(codes(warnings)).toEqual(['empty-documents', 'padded-documents']);
  });

  it('refuses gold without text', async () => {
    expect(codes(await problemsOf(() => open({}, '\n \n')))).toEqual(['empty-file']);
    const noText = () => open({}, '{"page": "a"}\n{"page": "b"}\n');
    expect(codes(await problemsOf(noText))).toEqual(['missing-column']);
  });
});

describeWithReference('real log-probabilities', () => {
  it('agree with lm-evaluation-harness', async () => {
    const report = ['token-perplexity', 'bits-per-byte'];
    const read = (path: string) => readReference('language-modelling', path);
    const cases = readReferenceJson('language-modelling', 'cases.json');
    expect(cases).toHaveLength(6);
    for (const { gold, predictions, expected } of cases) {
      const { metrics } = await (
        await taskOf({ ...TASK, report }, read(gold))
      ).result(read(predictions));
      for (const id of ['word-perplexity', ...report]) {
        expect(metrics[id].median! / expected[id.replaceAll('-', '_')]).toBeCloseTo(1, 9);
      }
    }
  });
});
