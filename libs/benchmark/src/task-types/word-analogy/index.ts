import type { Metric } from '@holdout/metrics';
import {
  constantPredictions,
  firstFindings,
  positionsIn,
  type TaskType,
} from '../../model/index.js';
import { chanceFindings } from '../../readers/chance.js';
import { load } from '../../readers/files.js';
import { fingerprintOf } from '../../readers/fingerprint.js';
import { sampleRows } from '../../readers/sample-file.js';
import {
  type Embedding,
  embeddingOptions,
  readEmbedding,
  VECTOR_EXTENSIONS,
} from '../../readers/word-vectors.js';
import { type Answers, readAnswers } from './read-answers.js';
import { type Analogies, analogyText, questionKey, readAnalogies } from './read-gold.js';
import { searchAnalogies } from './search.js';

/** The questions are secret, so vectors are searched when they are scored, not when they are read. */
type Solver = (gold: Analogies) => string[];

/** Searches only once, however many metrics and tables ask, and then frees the vectors. */
function solveBySearch(vectors: Embedding): Solver {
  let state: Embedding | string[] = vectors;
  return ({ questions }) => {
    if (!Array.isArray(state)) state = searchAnalogies(state, questions);
    return state;
  };
}

const solveByLookup =
  (answers: Answers): Solver =>
  ({ questions }) =>
    Array.isArray(answers) ? answers : questions.map((one) => answers.get(questionKey(one)) ?? '');

/** Questions have the form "a is to b as c is to what?". One with an unknown word counts as wrong. */
export const wordAnalogy: TaskType<Analogies, Solver> = {
  takes: 'classes',
  metrics: ['accuracy'],
  options: embeddingOptions,
  keys: [],
  naming: { extensions: VECTOR_EXTENSIONS },
  text: analogyText,
  // The vectors may be of any vocabulary.
  rowsOfRun: () => Infinity,
  readGold: readAnalogies,

  async readPredictions(request) {
    const file = await load(request.source);
    const embedding = readEmbedding(file, request);
    if (embedding) {
      const { words, values, warnings } = embedding;
      const fingerprint = fingerprintOf([JSON.stringify(words), values]);
      return { predictions: solveBySearch(embedding), fingerprint, warnings };
    }
    const checked = await readAnswers(file, request);
    return { ...checked, predictions: solveByLookup(checked.predictions) };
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
    // Do not count whether the expected word has a vector: that would reveal it to a submitter.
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

  findings(scored, gold) {
    // Each word is a class, and the last class stands for all that answer no question.
    const words = [...new Set(gold.answers)];
    const classOf = new Map(words.map((word, at) => [word, at]));
    return firstFindings(
      () => constantPredictions(scored, (solve) => solve(gold)),
      () =>
        chanceFindings(scored, {
          labels: gold.answers,
          valuesOf: (solve) => solve(gold),
          asGold: (answers) => ({ labels: [...words, ''], of: positionsIn(words, answers) }),
          fit: (word) => classOf.get(word) ?? words.length,
          advice: "Check too that the vectors have the questions' words.",
        }),
    );
  },
};
