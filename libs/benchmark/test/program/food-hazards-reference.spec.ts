import { describeWithReference, itWithSandbox, readReference } from '@holdout/testing';
import { programTask } from './programs.js';

/** The mean of the hazards' macro F1, and of the products' over the rows whose hazard is right. */
const SCORER = `
import csv, sys

def read(path):
    return [(row["hazard-category"], row["product-category"]) for row in csv.DictReader(open(path))]

def macro_f1(pairs, column):
    gold, sent = ([pair[side][column] for pair in pairs] for side in (0, 1))
    right = [label for label, other in zip(gold, sent) if label == other]
    labels = sorted(set(gold + sent))
    return sum(2 * right.count(one) / (gold.count(one) + sent.count(one)) for one in labels) / len(labels)

pairs = list(zip(read(sys.argv[1] + "/ref/gold.csv"), read(sys.argv[1] + "/res/submission.csv")))
score = (macro_f1(pairs, 0) + macro_f1([pair for pair in pairs if pair[0][0] == pair[1][0]], 1)) / 2
open(sys.argv[2] + "/scores.txt", "w").write(f"score: {score}")
`;

describeWithReference('food hazards (SemEval-2025 Task 9)', () => {
  itWithSandbox("gets scikit-learn's value of the official score, with an interval", async () => {
    const read = (name: string) => readReference('shared-tasks', 'food-hazards', name);
    const { submit } = await programTask('', {
      gold: read('incidents_test.csv'),
      files: { 'score.py': SCORER },
      task: {
        program: { path: 'score.py', command: 'python3 score.py $input $output' },
        rows: { id: 0 },
      },
    });
    const { result, findings } = await submit({ 'submission.csv': read('submission.csv') });
    const { median, interval } = result!.score;
    expect(median).toBeCloseTo(0.46045824819474107, 12);
    expect(median - interval[0]).toBeGreaterThan(0.01);
    expect(interval[1] - median).toBeLessThan(0.2);
    // Several categories have only a few examples.
    expect(findings).toMatchObject([{ code: 'interval-unreliable' }]);
  });
});
