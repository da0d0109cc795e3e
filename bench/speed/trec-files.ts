import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { seededRandom } from '../../apps/cli/src/demo/random.js';
import { times } from './invented.js';

const DEPTH = 1000;
const PASSAGES = 8_841_823;

/** How a document's number is written as its id. */
export type Spelling = (number: number) => string;

/** Synthetic judgements and a run in the shape of MS MARCO's dev set, with a benchmark for them. */
export function writeTrec(
  folder: string,
  { queries, metrics, spell }: { queries: number; metrics: string[]; spell: Spelling },
): { qrels: string; run: string } {
  const random = seededRandom('trec');
  const [qrels, run] = ['dev.qrels', 'dev.trec'].map((name) => join(folder, name));
  mkdirSync(folder, { recursive: true });
  for (let at = 0; at < queries; at++) {
    const query = 150 * at + Math.floor(150 * random());
    // Some relevant documents lie beyond the run's depth.
    const drawn = new Set<number>();
    while (drawn.size < 2 * DEPTH) drawn.add(Math.floor(PASSAGES * random()));
    const documents = [...drawn].map(spell);
    const relevant = times(random() < 0.06 ? 2 : 1, () => Math.floor(drawn.size ** random()) - 1);
    const judged = [...new Set(relevant)].map((rank) => `${query} 0 ${documents[rank]} 1\n`);
    appendFileSync(qrels, judged.join(''));

    // Scores fall ever more slowly, and one in twenty ties with the one above, as with BM25.
    let score = 15 + 10 * random();
    const lines = times(DEPTH, (rank) => {
      if (random() > 0.05) score -= (3 * random()) / (rank + 2);
      return `${query} Q0 ${documents[rank]} ${rank + 1} ${score.toFixed(4)} bm25\n`;
    });
    appendFileSync(run, lines.join(''));
  }
  const task = { name: 'dev', type: 'retrieval', gold: 'dev.qrels', metrics };
  const definition = {
    slug: 'passages',
    title: 'Synthetic passages',
    feedback: 'full',
    tasks: [task],
  };
  writeFileSync(join(folder, 'benchmark.yaml'), JSON.stringify(definition));
  return { qrels, run };
}
