// What a team gains in three years of probing under each feedback policy: npm run bench:probing
import { REGIMES, simulateProbing, STRATEGIES } from '../libs/benchmark/test/probing/simulate.js';

const SIZES = [1000, 3000, 10_000];
const TRIALS = 200;

const strategies = Object.keys(STRATEGIES) as (keyof typeof STRATEGIES)[];
console.log(`Points gained by ${strategies.join(' / ')}, on ${SIZES.join(', ')} labels:`);
let largestError = 0;
for (const [name, regime] of Object.entries(REGIMES)) {
  const cells = [];
  for (const size of SIZES) {
    const gains = [];
    for (const strategy of strategies) {
      const { gain, error } = await simulateProbing(regime, strategy, size, TRIALS);
      gains.push(Number(gain.toFixed(1)).toFixed(1));
      largestError = Math.max(largestError, error);
    }
    cells.push(gains.join(' / '));
  }
  console.log(`| ${[name, regime.looks, ...cells].join(' | ')} |`);
}
console.log(`Means of ${TRIALS} trials. The largest standard error is ${largestError.toFixed(2)}.`);
