import { type DemoBenchmark, DISCLAIMER, endOfDay, type Files } from '../demo-benchmark.js';
import { lines } from '../files.js';
import { inventSentences, spoken } from '../invented-text.js';
import { easeFor, seededRandom } from '../random.js';

const SENTENCES = 300;

const SCORER = `"""Scores marked spans by their overlap with the gold: intersection over union."""
import csv
import json
import sys
from pathlib import Path

source, output = map(Path, sys.argv[1:])


def read_spans(folder):
    with next((source / folder).glob("*.csv")).open(encoding="utf-8-sig", newline="") as file:
        return {row["id"]: (int(row["start"]), int(row["end"])) for row in csv.DictReader(file)}


def overlap(one, other):
    shared = max(0, min(one[1], other[1]) - max(one[0], other[0]))
    return shared / (max(one[1], other[1]) - min(one[0], other[0]))


gold = read_spans("ref")
try:
    predicted = read_spans("res")
except (KeyError, StopIteration, TypeError, ValueError):
    sys.exit("Send a CSV file with the columns id, start and end, and whole numbers in the last two.")

values = {key: overlap(span, predicted[key]) for key, span in gold.items()}
(output / "scores.json").write_text(json.dumps({"overlap": sum(values.values()) / len(values)}))

# With a value for each example, one run is enough for an interval.
rows = [json.dumps({"id": key, "overlap": value}) + "\\n" for key, value in values.items()]
(output / "examples.jsonl").write_text("".join(rows))
print(f"Scored {len(values)} spans.")
`;

// prettier-ignore
const ENTRIES = [
  { name: 'Synthetic keyword list', team: 'Organisers', daysAgo: 50, slips: 0.9, baseline: true },
  { name: 'Synthetic tagger', team: 'Birch Group', daysAgo: 36, slips: 0.62, parameters: '110M' },
  { name: 'Synthetic span pointer', team: 'Ginkgo Lab', daysAgo: 20, slips: 0.45, parameters: '340M' },
  { name: 'Synthetic prompted', team: 'Hazel Group', daysAgo: 5, slips: 0.43, parameters: '7B' },
];

const sentences = (): string[][] => inventSentences('spans', SENTENCES);

/** Each sentence's first marked word, and the word after its last. */
function goldSpans(): number[][] {
  const random = seededRandom('spans');
  return sentences().map(() => {
    const start = 2 + Math.floor(random() * 3);
    return [start, start + 2 + Math.floor(random() * 3)];
  });
}

const table = (header: string, rows: (string | number)[][]): string =>
  lines([`id,${header}`, ...rows.map((row, at) => [`s${at + 1}`, ...row].join())]);

function mark(name: string, slips: number): Files {
  const [ease, random] = [easeFor('Spans', name), seededRandom('shifts', name)];
  const spans = goldSpans().map((span) => {
    const shift = (random() < 0.5 ? -1 : 1) * (random() < 0.5 ? 1 : 2);
    return ease() < slips ? span.map((end) => end + shift) : span;
  });
  return { 'Spans.csv': table('start,end', spans) };
}

export const ownScorer: DemoBenchmark = {
  definition: {
    slug: 'synthetic-own-scorer',
    title: 'Synthetic spans',
    description: `Marking a span in each invented sentence, scored by the organisers' own Python program.

${DISCLAIMER}

Send a CSV file with the columns \`id\`, \`start\` and \`end\`, which count the words of \`sentences.csv\` from 0. The score is the mean overlap with the true spans, from 0 to 1.`,
    feedback: 'full',
    quota: { perDay: 10, perMonth: 50 },
    opens: endOfDay(-60),
    downloads: ['sentences.csv'],
    tasks: [
      {
        name: 'Spans',
        type: 'program',
        gold: 'gold.csv',
        program: { path: 'scorer', command: 'python3 score.py $input $output', showErrors: true },
        rows: { id: 'id' },
        metrics: [{ id: 'overlap', direction: 'higher', range: [0, 1] }],
      },
    ],
  },
  files: () => ({
    'sentences.csv': table(
      'text',
      spoken(sentences()).map((text) => [text]),
    ),
    'gold.csv': table('start,end', goldSpans()),
    'scorer/score.py': SCORER,
  }),
  needsSandbox: true,
  entries: ENTRIES.map(({ slips, ...entry }) => ({
    ...entry,
    predictions: () => mark(entry.name, slips),
  })),
};
