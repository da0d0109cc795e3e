import { describeWithReference, readReference } from '../../../testing/reference-data.js';
import { audit, gramsOf } from './tasks.js';

/** Every pair's exact Jaccard similarity: the shared grams are counted, with nothing skipped. */
function bruteForce(test: string[], train: string[]) {
  const sets = test.map(gramsOf);
  const holders = new Map<string, number[]>();
  sets.forEach((grams, at) => {
    for (const gram of grams) {
      if (!holders.has(gram)) holders.set(gram, []);
      holders.get(gram)?.push(at);
    }
  });
  const pairs = new Map<string, number>();
  train.map(gramsOf).forEach((grams, other) => {
    const counts = new Int32Array(test.length);
    for (const gram of grams) for (const at of holders.get(gram) ?? []) counts[at]++;
    counts.forEach((shared, at) => {
      if (shared === 0) return;
      const similarity = shared / (sets[at].size + grams.size - shared);
      if (similarity >= 0.7) pairs.set(`${at} ${other}`, similarity);
    });
  });
  return pairs;
}

describeWithReference('near matches in real text', () => {
  it('are at least 99% of those that brute force finds, and no others', async () => {
    // MRPC pairs paraphrases and CoLA lists variants of a sentence, so many lie about the threshold.
    const column = (task: string, at: number, rows: number) =>
      readReference('glue', 'train', `${task}.tsv.gz`)
        .toString('utf8')
        .split('\n')
        .slice(1, rows + 1)
        .map((line) => line.split('\t')[at].trim());
    const cola = (half: number) => column('CoLA', 3, 4000).filter((_, at) => at % 2 === half);
    const test = [...new Set([...column('MRPC', 3, 1200), ...cola(0)])];
    const train = [...new Set([...column('MRPC', 4, 1200), ...cola(1)])];
    const expected = bruteForce(test, train);
    const { duplicates } = await audit({ test, train }, { matchesPerRow: Infinity });

    const wrong = duplicates.filter(
      ({ id, otherId, similarity }) => expected.get(`${id} ${otherId}`) !== similarity,
    );
    expect(wrong).toEqual([]);
    const near = [...expected.values()].filter((similarity) => similarity < 1).length;
    const found = duplicates.filter(({ similarity }) => similarity < 1).length;
    expect(near).toBeGreaterThan(400);
    expect(found / near).toBeGreaterThanOrEqual(0.99);
  });
});
