// How often intervals hold the truth, and paired tests find a gap where there is none:
// npm run bench:coverage [TRIALS]
import { SCORERS, simulateJackknife } from '../libs/metrics/test/jackknife-simulation.js';
import { simulate } from '../libs/metrics/test/simulation.js';
import { DESIGNS, simulateSlices } from './slice-coverage.js';

const trials = Number(process.argv[2] ?? 1000);
if (!Number.isInteger(trials) || trials < 1) {
  console.error('Give the number of trials as a whole number from 1.');
  process.exit(2);
}

const percent = (value: number): string => `${value.toFixed(1)}%`;
const printRow = (cells: (string | number)[]): void => console.log(`| ${cells.join(' | ')} |`);

const rates = ['Coverage', 'False positives'].flatMap((of) => [`${of}, median`, `${of}, mean`]);
const header = ['Examples', 'Seed deviation', ...rates];
printRow(header);
printRow(header.map(() => '---'));
for (const examples of [277, 872, 40_000]) {
  for (const seedDeviation of [0.3, 1.5]) {
    const { median, mean } = simulate({ examples, seedDeviation, trials });
    const coverages = [median.coverage, mean.coverage];
    const errors = [median.falsePositives, mean.falsePositives];
    printRow([
      examples.toLocaleString('en'),
      seedDeviation,
      ...[...coverages, ...errors].map(percent),
    ]);
    if (coverages.some((rate) => rate < 93 || rate > 98) || errors.some((rate) => rate > 6)) {
      console.error('That misses 93 to 98% coverage, or at most 6% false positives.');
      process.exitCode = 1;
    }
  }
}

console.log();
printRow(["A program's score, by the jackknife", 'Coverage', 'False positives']);
printRow(['---', '---', '---']);
for (const [name, scorer] of Object.entries(SCORERS)) {
  const { coverage, falsePositives } = simulateJackknife(scorer, 5 * trials);
  printRow([name, percent(coverage), percent(falsePositives)]);
  if (coverage < 92 || coverage > 98) {
    console.error('That misses 92 to 98% coverage.');
    process.exitCode = 1;
  }
}

console.log();
printRow(['Slices', 'Coverage, each slice', 'Coverage, their mean']);
printRow(['---', '---', '---']);
for (const [name, design] of Object.entries(DESIGNS)) {
  const { slices, mean } = await simulateSlices(design, trials);
  printRow([name, percent(slices), percent(mean)]);
  if ([slices, mean].some((rate) => rate < 93 || rate > 98)) {
    console.error('That misses 93 to 98% coverage.');
    process.exitCode = 1;
  }
}
