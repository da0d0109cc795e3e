import { buffer } from 'node:stream/consumers';
import { mean, score, seedSummary, suiteSummary } from '@holdout/metrics';
import { describeWithReference, readReference, readReferenceJson } from '@holdout/testing';
import yauzl from 'yauzl';
import { expectClassification, expectClose, expectSummary } from './cases.js';
import { GLUE_SUITES, glueSuite } from './glue-suites.js';

const SEEDS = [1, 2, 3, 4, 5];

function column(bytes: Buffer, position: number, header: boolean, separator = '\t') {
  const lines = bytes.toString().split(/\r?\n/).filter(Boolean);
  return lines.slice(header ? 1 : 0).map((line) => line.split(separator).at(position)!);
}

async function zipMember(bytes: Buffer, name: string) {
  const zip = await yauzl.fromBufferPromise(bytes);
  for await (const entry of zip.eachEntry()) {
    if (entry.fileName === name) return buffer(await zip.openReadStreamPromise(entry));
  }
  throw new Error(`No ${name} in the zip`);
}

async function gluePredictions({ predictions, options }: any): Promise<string[]> {
  let bytes: Buffer = readReference('glue', predictions);
  if (options.zipMember) bytes = await zipMember(bytes, options.zipMember);
  switch (options.predictionFormat) {
    case 'index-prediction-tsv':
      return column(bytes, 1, true);
    case 'one-number-per-line':
      return column(bytes, 0, false).map((value) => String(Number(value)));
    default:
      return JSON.parse(bytes.toString()).map(
        (row: any) => options.classNames[Array.isArray(row) ? row.indexOf(Math.max(...row)) : row],
      );
  }
}

async function scoreGlueCase(glueCase: any) {
  const { task, goldLabelColumn, goldHeader, clip = [-Infinity, Infinity] } = glueCase.options;
  let gold: any[] = column(readReference('glue', glueCase.gold), goldLabelColumn, goldHeader);
  let predictions: any[] = await gluePredictions(glueCase);
  if (task === 'STS-B') {
    gold = gold.map(Number);
    predictions = predictions.map((value) => Math.min(clip[1], Math.max(clip[0], Number(value))));
  }
  const ids: string[] = glueCase.metric.split('+');
  return Object.fromEntries(ids.map((id) => [id, score(id, gold, predictions)!]));
}

describeWithReference('real data', () => {
  it('gives every GLUE score, seed summary and suite score', async () => {
    const cases: any[] = readReferenceJson('glue', 'cases.json');
    const scores = new Map<string, Record<string, number>>();
    for (const glueCase of cases.filter(({ options }) => options.predictionFormat)) {
      const values = await scoreGlueCase(glueCase);
      for (const id of Object.keys(glueCase.expected))
        expectClose(values[id], glueCase.expected[id]);
      scores.set(glueCase.predictions, values);
    }
    expect(scores.size).toBeGreaterThan(100);

    for (const { metric, options, predictions, expected } of cases) {
      if (options.predictionFormat) continue;
      const overSeeds = (task: string, ids: string[]) =>
        SEEDS.map((seed) =>
          mean(ids.map((id) => scores.get(`${predictions}/seed-${seed}/${task}.tsv`)![id])),
        );
      if (metric === 'seed-aggregate') {
        for (const id of Object.keys(expected)) {
          expectSummary(seedSummary(overSeeds(options.task, [id])), expected[id]);
        }
        continue;
      }
      const suite = suiteSummary(
        glueSuite(GLUE_SUITES[options.preset ?? 'glue-official'], overSeeds),
      );
      expectSummary(metric === 'glue-suite' ? suite : seedSummary(suite.seeds), expected);
    }
  });

  it('gives every classification score and seed summary', () => {
    const cases: any[] = readReferenceJson('classification', 'cases.json');
    const read = (path: string) => readReference('classification', path);
    const agNews = column(read('ag-news/test.csv.gz'), 0, false, ',').map((cell) => cell[1]);
    expect(cases.length).toBeGreaterThan(9);

    for (const { metric, options, expected, ...files } of cases) {
      if (metric === 'seed-aggregate') {
        const runs = SEEDS.map((seed) => column(read(`ag-news/tfidf-seed-${seed}.tsv`), 1, true));
        const summary = (id: string) => seedSummary(runs.map((run) => score(id, agNews, run)!));
        expectSummary(summary('accuracy'), expected.accuracy);
        expectSummary(summary('macro-f1'), expected.macroF1);
        continue;
      }
      const gold = options.goldFormat === 'csv' ? agNews : column(read(files.gold), -1, false);
      const header = options.predictionFormat === 'index-prediction-tsv';
      const predictions = column(read(files.predictions), -1, header);
      const kept = (_: string, row: number) => gold[row] !== options.ignoreGoldLabel;
      expectClassification({ options, expected }, gold.filter(kept), predictions.filter(kept));
    }
  });
});
