import type { Metric } from '@holdout/metrics';
import { load } from './plain-files/plain-lines.js';
import { sampleRows } from './sample-file.js';
import { analogyText } from './word-embeddings/read-text.js';
import type { TaskType } from './task-type.js';
import { type Answers, questionKey, readAnswers } from './word-embeddings/analogy-answers.js';
import { type Analogies, readAnalogies } from './word-embeddings/analogy-gold.js';
import { searchAnalogies } from './word-embeddings/analogy-search.js';
import {
  type Embedding,
  embeddingOptions,
  fingerprintOf,
  readEmbedding,
} from './word-embeddings/vocabulary.js';

/** The questions are secret, so vectors are searched when they are scored, not when they are read. */
type Solver = (gold: Analogies) => string[];

/** Searches once, however many metrics and tables ask, and then lets the vectors go. */
function searching(vectors: Embedding): Solver {
  let state: Embedding | string[] = vectors;
  return ({ questions }) => {
    if (!Array.isArray(state)) state = searchAnalogies(state, questions);
    return state;
  };
}

const looking =
  (answers: Answers): Solver =>
  ({ questions }) =>
    Array.isArray(answers) ? answers : questions.map((one) => answers.get(questionKey(one)) ?? '');

/** a is to b as c is to what? A question with an unknown word counts as wrong. */
export const wordAnalogy: TaskType<Analogies, Solver> = {
  takes: 'classes',
  metrics: ['accuracy'],
  options: embeddingOptions,
  keys: [],
  goldFiles: 1,
  text: analogyText,

  readGold: (task, [source], limits) => readAnalogies(task, source, limits),

  async readPredictions(task, source, manifest, limits) {
    const file = await load(source);
    const embedding = readEmbedding(task, file, limits);
    if (embedding) {
      const { words, values, warnings } = embedding;
      return {
        predictions: searching(embedding),
        fingerprint: fingerprintOf(words, values),
        warnings,
      };
    }
    const checked = await readAnswers(task, file, manifest, limits);
    return { ...checked, predictions: looking(checked.predictions) };
  },

  prepare({ size }, gold, metric) {
    const classes = { labels: ['right', 'wrong'], of: new Int32Array(size) };
    const prepared = (metric as Metric<'classes'>).prepare(classes);
    return (solve, blocks) =>
      prepared.tally(
        solve(gold).map((answer, row) => (answer === gold.answers[row] ? 0 : 1)),
        blocks,
      );
  },

  examples: (_, { questions, answers }) => ({ labels: answers, names: questions.map(questionKey) }),

  predicted: (gold, solve) => solve(gold),

  sample: (task) => sampleRows(task, () => ({ prediction: 'word' })),

  breakdown(_, gold, solve, { isKept }) {
    // Whether the expected word has a vector is not counted: that would tell a submitter about it.
    const counts = gold.sections.map(() => ({ questions: 0, answered: 0, correct: 0 }));
    solve(gold).forEach((answer, row) => {
      if (!isKept(row)) return;
      const section = counts[gold.sectionOf[row]];
      section.questions++;
      if (answer !== '') section.answered++;
      if (answer === gold.answers[row]) section.correct++;
    });
    const rows = counts.flatMap(({ questions, answered, correct }, at) => {
      const values = [(100 * correct) / questions, correct, answered, questions];
      return questions > 0 ? { name: gold.sections[at], values } : [];
    });
    const columns = ['accuracy', 'correct', 'answered', 'questions'];
    return [{ id: 'sections', title: 'Accuracy by section', columns, rows }];
  },
};
