// How often intervals hold the truth, and paired tests find a gap where there is none:
// npm run bench:coverage [-- TRIALS] [-- --only PATTERN], where the pattern picks rows by table and name.
import { parseArgs } from 'node:util';
import { SCENARIOS } from '../../libs/benchmark/test/coverage/scenarios.js';
import { simulate } from '../../libs/benchmark/test/coverage/simulate.js';
import { SCORERS, simulateJackknife } from '../../libs/metrics/test/jackknife-simulation.js';
import { simulate as simulateSeeds } from '../../libs/metrics/test/simulation.js';
import { DESIGNS, simulateSlices } from './slices.js';

interface Measured {
  rates: number[];
  passes: boolean;
}

interface Table {
  /** The first is over the rows' names. */
  header: string[];
  /** What every row must meet. */
  target: string;
  rows: { name: string; measure: () => Measured | Promise<Measured> }[];
}

const { values, positionals } = parseArgs({
  options: { only: { type: 'string' } },
  allowPositionals: true,
});
const only = new RegExp(values.only ?? '', 'i');
const trials = Number(positionals.at(0) ?? 1000);
if (!Number.isInteger(trials) || trials < 1) {
  console.error('Give the number of trials as a whole number from 1.');
  process.exit(2);
}

const within =
  (least: number, most: number) =>
  (rate: number): boolean =>
    rate >= least && rate <= most;

const MOST_SILENT_MISSES = 8;
/** There are many rows of metrics, so each has fewer trials, unless it seems to fail. */
const [FIRST_TRIALS, SECOND_TRIALS] = [Math.ceil(0.4 * trials), 2 * trials];

const metrics: Table = {
  header: ['Metrics', 'Coverage', 'Warned', 'Missed without a warning'],
  target: `at most ${MOST_SILENT_MISSES}% missed without a warning`,
  rows: SCENARIOS.flatMap(({ family, setting, tasks }) => {
    const [first] = tasks;
    const apart = first.metrics.map((metric) => ({
      label: typeof metric === 'string' ? metric : Object.values(metric).join(' '),
      own: [{ ...first, metrics: [metric] }],
    }));
    return (tasks.length > 1 ? [{ label: 'average', own: tasks }] : apart).map(({ label, own }) => {
      const name = `${family}: ${setting}: ${label}`;
      const measure = (): Measured => {
        let found = simulate(own, FIRST_TRIALS, name);
        if (found.silentMisses > MOST_SILENT_MISSES)
          found = simulate(own, SECOND_TRIALS, `${name}, again`);
        const { coverage, warned, silentMisses } = found;
        return {
          rates: [coverage, warned, silentMisses],
          passes: silentMisses <= MOST_SILENT_MISSES,
        };
      };
      return { name, measure };
    });
  }),
};

const seeds: Table = {
  header: [
    'Five seeds',
    ...['Coverage', 'False positives'].flatMap((of) => [`${of}, median`, `${of}, mean`]),
  ],
  target: '93 to 98% coverage, and at most 6% false positives',
  rows: [277, 872, 40_000].flatMap((examples) =>
    [0.3, 1.5].map((seedDeviation) => ({
      name: `${examples.toLocaleString('en')} examples, seed deviation ${seedDeviation}`,
      measure() {
        const { median, mean } = simulateSeeds({ examples, seedDeviation, trials });
        const coverages = [median.coverage, mean.coverage];
        const errors = [median.falsePositives, mean.falsePositives];
        return {
          rates: [...coverages, ...errors],
          passes: coverages.every(within(93, 98)) && errors.every(within(0, 6)),
        };
      },
    })),
  ),
};

const programs: Table = {
  header: ["A program's score", 'Coverage', 'False positives'],
  target: '92 to 98% coverage',
  rows: Object.entries(SCORERS).map(([name, scorer]) => ({
    name,
    measure() {
      const { coverage, falsePositives } = simulateJackknife(scorer, 5 * trials);
      return { rates: [coverage, falsePositives], passes: within(92, 98)(coverage) };
    },
  })),
};

const slices: Table = {
  header: ['Slices', 'Coverage, each slice', 'Coverage, their mean'],
  target: '93 to 98% coverage',
  rows: Object.entries(DESIGNS).map(([name, design]) => ({
    name,
    async measure() {
      const found = await simulateSlices(design, trials);
      const rates = [found.slices, found.mean];
      return { rates, passes: rates.every(within(93, 98)) };
    },
  })),
};

const printRow = (cells: string[]): void => console.log(`| ${cells.join(' | ')} |`);

const tables = [metrics, seeds, programs, slices]
  .map((table) => ({
    ...table,
    rows: table.rows.filter(({ name }) => only.test(`${table.header[0]}: ${name}`)),
  }))
  .filter(({ rows }) => rows.length > 0);
if (tables.length === 0) {
  console.error('No row matches --only. Try a family, such as Rankings, or a metric.');
  process.exit(2);
}
for (const { header, target, rows } of tables) {
  printRow(header);
  printRow(header.map(() => '---'));
  for (const { name, measure } of rows) {
    const { rates, passes } = await measure();
    printRow([name, ...rates.map((rate) => `${rate.toFixed(1)}%`)]);
    if (passes) continue;
    console.error(`That misses the target: ${target}.`);
    process.exitCode = 1;
  }
  console.log();
}
