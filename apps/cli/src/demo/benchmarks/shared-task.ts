import { type DemoBenchmark, DISCLAIMER, endOfDay, type Files } from '../demo-benchmark.js';
import { jsonLines } from '../files.js';
import { inventSentences } from '../invented-text.js';
import { easeFor, pick, seededRandom } from '../random.js';

const EXAMPLES = 250;
const TYPES = ['PER', 'ORG', 'LOC'];

// prettier-ignore
const ENTRIES = [
  { name: 'Synthetic gazetteer', team: 'Organisers', phase: 'dev', track: 'entities', daysAgo: 95, error: 0.42, baseline: true },
  { name: 'Synthetic CRF', team: 'Alder Lab', phase: 'dev', track: 'entities', daysAgo: 74, error: 0.22, parameters: '8M' },
  { name: 'Synthetic token tagger', team: 'Ginkgo Lab', phase: 'dev', track: 'entities', daysAgo: 49, error: 0.12, parameters: '110M' },
  { name: 'Synthetic span tagger', team: 'Juniper Research', phase: 'dev', track: 'entities', daysAgo: 21, error: 0.09, parameters: '340M' },
  { name: 'Synthetic word overlap', team: 'Organisers', phase: 'dev', track: 'questions', daysAgo: 95, error: 0.7, baseline: true },
  { name: 'Synthetic pointer network', team: 'Hazel Group', phase: 'dev', track: 'questions', daysAgo: 62, error: 0.35, parameters: '20M' },
  { name: 'Synthetic reader', team: 'Ginkgo Lab', phase: 'dev', track: 'questions', daysAgo: 27, error: 0.18, parameters: '340M' },
  { name: 'Synthetic token tagger', team: 'Ginkgo Lab', phase: 'test', track: 'entities', daysAgo: 6, error: 0.12, parameters: '110M' },
  { name: 'Synthetic span tagger', team: 'Juniper Research', phase: 'test', track: 'entities', daysAgo: 4, error: 0.11, parameters: '340M' },
  { name: 'Synthetic pointer network', team: 'Hazel Group', phase: 'test', track: 'questions', daysAgo: 5, error: 0.36, parameters: '20M' },
  { name: 'Synthetic reader', team: 'Ginkgo Lab', phase: 'test', track: 'questions', daysAgo: 2, error: 0.2, parameters: '340M' },
];

/** Each sentence has one span of two words, which is both its entity and its answer. */
function examples(phase: string): { id: string; tokens: string[]; start: number; type: string }[] {
  const random = seededRandom('spans', phase);
  return inventSentences(phase, EXAMPLES).map((tokens, at) => ({
    id: `${phase}-${at}`,
    tokens,
    start: Math.floor(random() * (tokens.length - 3)),
    type: pick(random, TYPES),
  }));
}

const tagsOf = (tokens: string[], start: number, type: string): string[] =>
  tokens.map((_, at) => [`B-${type}`, `I-${type}`][at - start] ?? 'O');

const answerOf = (tokens: string[], start: number): string =>
  tokens.slice(start, start + 2).join(' ');

function goldFiles(phase: string): Files {
  const rows = examples(phase);
  return {
    [`${phase}/entities.jsonl`]: jsonLines(
      rows.map(({ id, tokens, start, type }) => ({
        id,
        tokens,
        tags: tagsOf(tokens, start, type),
      })),
    ),
    [`${phase}/questions.jsonl`]: jsonLines(
      rows.map(({ id, tokens, start }) => ({
        id,
        context: tokens.join(' '),
        answers: [answerOf(tokens, start)],
      })),
    ),
  };
}

function predict(name: string, phase: string, track: string, error: number): Files {
  const [ease, random] = [easeFor(`${phase} ${track}`, name), seededRandom('slips', phase, name)];
  const rows = examples(phase).map(({ id, tokens, start, type }) => {
    const found = ease() < error ? start + pick(random, [1, 2]) : start;
    return {
      id,
      prediction: track === 'entities' ? tagsOf(tokens, found, type) : answerOf(tokens, found),
    };
  });
  return { [`${track}.jsonl`]: jsonLines(rows) };
}

const FAQ = `# Frequently asked questions

This page is synthetic. It comes from \`faq.md\`, which the definition lists under \`pages\`.

## May a team enter one track only?

Yes. Each track has a board and a quota of its own.

## Which entry counts in the test phase?

The one that the team selects before the deadline.
`;

export const sharedTask: DemoBenchmark = {
  definition: {
    slug: 'synthetic-shared-task',
    title: 'Synthetic shared task',
    description: `A shared task with two tracks: tagging entities, and finding answers in a passage.

${DISCLAIMER}

1. In the **dev** phase, every score is shown at once.
2. The **test** phase is blind: a team has three tries in each track, and sees no score until the reveal.`,
    pages: ['faq.md'],
    tasks: [
      {
        name: 'Entities',
        type: 'sequence-labelling',
        labels: TYPES,
        metrics: ['entity-f1'],
        report: ['entity-precision', 'entity-recall'],
        gold: 'test/entities.jsonl',
      },
      {
        name: 'Questions',
        type: 'extractive-qa',
        metrics: ['token-f1'],
        report: ['exact-match'],
        gold: 'test/questions.jsonl',
      },
    ],
    tracks: [
      { name: 'entities', tasks: ['Entities'] },
      { name: 'questions', tasks: ['Questions'] },
    ],
    phases: [
      {
        name: 'dev',
        feedback: 'full',
        opens: endOfDay(-100),
        closes: endOfDay(30),
        tasks: [
          { name: 'Entities', gold: 'dev/entities.jsonl' },
          { name: 'Questions', gold: 'dev/questions.jsonl' },
        ],
      },
      {
        name: 'test',
        feedback: 'blind',
        quota: { total: 3 },
        opens: endOfDay(-10),
        closes: endOfDay(30),
        reveal: { at: endOfDay(35) },
      },
    ],
  },
  files: () => ({ ...goldFiles('dev'), ...goldFiles('test'), 'faq.md': FAQ }),
  announcement: {
    title: 'Synthetic announcement: the test phase is open',
    text: 'This announcement is synthetic. Each team has **three tries** in each track, and sees its scores at the reveal.',
  },
  terms: `These terms are synthetic, and bind nobody.

1. Each person takes part in one team.
2. Nobody labels the test inputs by hand.
3. The organisers may publish each team's final scores.`,
  entries: ENTRIES.map(({ error, ...entry }) => ({
    ...entry,
    predictions: () => predict(entry.name, entry.phase, entry.track, error),
  })),
};
