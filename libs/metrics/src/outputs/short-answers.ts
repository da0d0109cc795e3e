import { ANSWER_LANGUAGES, answerWords, normaliseAnswer } from '../answers/normalise.js';
import { COMPARISONS } from '../answers/question-scores.js';
import { defineMetric } from '../define.js';
import { type Metric, MetricError } from '../metric.js';
import type { Options } from '../options.js';
import type { Output } from './data.js';
import { extractionOf } from './extraction.js';
import { meanOfOutputs, OUTPUT_METRIC } from './mean-of-outputs.js';
import { numberKey } from './numbers.js';

const TRAITS = { takes: 'short-answers', ...OUTPUT_METRIC } as const;

const ARTICLE = /(?<![\p{L}\p{N}_])(?:[Tt]he|[Aa]n?) /gu;
const bare = (text: string): string => text.toLowerCase().replace(/[!-/:-@[-`{-~]/g, '');

/** What SQuAD's script does to both sides, and lm-evaluation-harness in the tasks of the other names. */
const SCRIPTS = {
  squad: normaliseAnswer,
  gsm8k: (text: string): string =>
    (text.replace(/[,$]/g, '').split('#### ').at(-1) ?? '').replace(/\.(?=\n?$)/, '').toLowerCase(),
  triviaqa: bare,
  'nq-open': (text: string): string => bare(text.replace(ARTICLE, '')),
};

/** Scores each answer against its most favourable alias. `read` gives null for a text that is no answer. */
function matching<Form>(
  options: Options,
  read: (text: string) => Form | null,
  compare: (gold: Form, predicted: Form) => number,
  followsScript = false,
): Pick<Metric<'short-answers'>, 'prepare' | 'answers'> {
  const answersIn = extractionOf(options);
  const formsIn = (outputs: readonly Output[], none: Form | null): (Form | null)[] =>
    answersIn(outputs).map((answer) => (answer === null ? none : read(answer)));
  // The scripts let an empty output match an alias of which normalising leaves nothing, such as `*`.
  const empty = followsScript && !options.optionalText('extract') ? read('') : null;
  return {
    answers: (outputs) => formsIn(outputs, null),
    prepare(gold) {
      const accepted = Array.from(gold, (aliases: unknown, row) => {
        if (Array.isArray(aliases)) return aliases.map(read).filter((form) => form !== null);
        throw new MetricError(`The gold of row ${row} must be a list of strings.`);
      });
      return meanOfOutputs(gold, (outputs, row) =>
        formsIn(outputs, empty).map((answer) =>
          answer === null
            ? 0
            : accepted[row].reduce((best, alias) => Math.max(best, compare(alias, answer)), 0),
        ),
      );
    },
  };
}

const isSame = (gold: string, predicted: string): number => Number(gold === predicted);

const exactMatch = defineMetric({ id: 'exact-match', proportion: true, ...TRAITS }, (options) => {
  const rules = options.optional('normalise', ['squad', 'gsm8k', 'triviaqa', 'nq-open']);
  const language = options.optional('language', ANSWER_LANGUAGES);
  if (!rules) return matching(options, (text) => answerWords(text, language).join(' '), isSame);
  if (!language) return matching(options, SCRIPTS[rules], isSame, true);
  throw new MetricError('Give the option "language" or "normalise", not both.', 'normalise');
});

const tokenF1 = defineMetric({ id: 'token-f1', ...TRAITS }, (options) => {
  const language = options.optional('language', ANSWER_LANGUAGES);
  const words = (text: string): string[] => answerWords(text, language);
  const compare = (gold: string[], predicted: string[]): number =>
    COMPARISONS['token-f1'](gold, predicted, 'v1');
  return { ...matching(options, words, compare), words };
});

const numericMatch = defineMetric({ id: 'numeric-match', proportion: true, ...TRAITS }, (options) =>
  matching(options, numberKey, isSame),
);

export const SHORT_ANSWER_METRICS = [exactMatch, tokenF1, numericMatch];
