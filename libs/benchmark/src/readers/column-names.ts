/** Tells from the words of a column's name what the column holds. */
import { columnKey } from '@holdout/formats';

export type NameKind =
  /** Says that a model wrote it: `y_pred`, `generated_text`, `model_answer`. */
  | 'prediction'
  /** Usually a model's, but data sets have such columns too: `response`, `output`. */
  | 'output'
  /** Of a prediction, but perhaps not its value: `prediction_score`, `pred_id`. */
  | 'detail'
  | 'gold'
  /** An input, or a fact about the row such as its id. */
  | 'other'
  | 'unknown';

const anyOf = (words: string): RegExp => new RegExp(`^(${words.trim().replace(/\s+/g, '|')})s?$`);

const PREDICTED = anyOf(`
  y?pred predict predicted prediction y?hat hyp hypo hypothesis hypotheses generated decoded
  guess guessed mt inferred estimated forecast`);
const OUTPUT = anyOf(`
  out output response resp reply completion generation gen candidate inference estimate cosine`);
/** These name a prediction only beside a word for a value: `system` alone is a system's name. */
const MAKER = anyOf('model system sys llm machine auto ai assistant my our');
const VALUE = anyOf(`
  y label class classes category tag ner answer text translation summary caption sentence value
  result`);
const GOLD = anyOf(`
  gold golden ref reference y?true truth groundtruth gt expected correct ideal oracle human
  annotated annotation solution ytest simlex`);
/** These mean the gold unless a prediction is named too, as in `predicted_target`. */
const OBSERVED = anyOf('target tgt trg actual real observed original orig');
const CONFIDENCE = anyOf(
  'score prob proba probability probabilities logit logprob confidence conf',
);
const ID = anyOf('id idx index guid uid uuid qid');
const FACT = anyOf(`
  row key fold seed split epoch step time timestamp date year latency ms second duration length len
  count num token name version path file url lang language domain genre reason reasoning
  explanation rationale error loss std acc accuracy match bleu rouge`);
const INPUT = anyOf('input source src prompt instruction question query context passage premise');
const PART = anyOf(
  'document doc article title sentence text review tweet dialogue word pos chunk lemma',
);

/** People also run words together, as in `predictedlabel`. */
const RUN_TOGETHER = /^(pred(?:ict(?:ed|ion)?)?|generated|model|gold|true)(.+)$/;

function wordsOfName(name: string): string[] {
  const spaced = name.normalize('NFKC').replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2');
  return (spaced.toLowerCase().match(/\p{L}+/gu) ?? []).flatMap((word) => {
    const [, first, rest] = RUN_TOGETHER.exec(word) ?? [];
    return first && (VALUE.test(rest) || OUTPUT.test(rest)) ? [first, rest] : [word];
  });
}

/** `valueNames` are a task type's names for its values: a score is one in regression alone. */
export function kindOfName(name: string, valueNames: readonly string[] = []): NameKind {
  const words = wordsOfName(name);
  const has = (pattern: RegExp): boolean => words.some((word) => pattern.test(word));
  const isOwn = (word: string): boolean => valueNames.includes(word);
  const hasForeign = (pattern: RegExp): boolean =>
    words.some((word) => pattern.test(word) && !isOwn(word));

  if (/^(is)?correct$/.test(columnKey(name))) return 'other';
  if (has(GOLD) || words.join() === 'y,test') return 'gold';
  const isOutput = has(OUTPUT);
  const isPredicted =
    has(PREDICTED) || (has(MAKER) && (isOutput || has(VALUE) || words.some(isOwn)));
  // DeepEval's `actual_output` is the model's, beside `expected_output`.
  if (has(OBSERVED) && !isPredicted && !(isOutput && words.includes('actual'))) return 'gold';
  if (!isPredicted && !isOutput) {
    // One strange word leaves a doubt: `bert_seed1` is no seed.
    const isKnown = (word: string): boolean =>
      word.length === 1 || [FACT, PART, VALUE].some((pattern) => pattern.test(word));
    const isOther = has(ID) || has(INPUT) || ((has(FACT) || has(PART)) && words.every(isKnown));
    return isOther ? 'other' : 'unknown';
  }
  if (has(FACT) || words.includes('prompt')) return 'unknown';
  if (has(ID) || hasForeign(CONFIDENCE)) return has(PREDICTED) ? 'detail' : 'unknown';
  return isPredicted ? 'prediction' : 'output';
}

export const namesModelOutput = (name: string, valueNames?: readonly string[]): boolean =>
  ['prediction', 'output'].includes(kindOfName(name, valueNames));

/** Whether a name, such as `predict` or `pred_class`, can mean nothing but the predicted value. */
export function isPlainlyPrediction(name: string, valueNames: readonly string[]): boolean {
  const rest = wordsOfName(name).filter((word) => !/^(y|label|class)$/.test(word));
  const [word, ...more] = rest.filter((one) => !valueNames.includes(one));
  return more.length === 0 && /^y?(pred(ict(ed|ion)?)?s?|hat)$/.test(word ?? '');
}

/** In translation a hypothesis is the output, but in NLI it is an input. */
export const namesHypothesis = (name: string): boolean => columnKey(name) === 'hypothesis';

/** Instruction data sets keep their reference in `output`, so another column may be the model's. */
export const isBareOutput = (name: string): boolean => columnKey(name) === 'output';

/** Whether a name ends as `SnippetId` and `row_index` do. */
export const namesIds = (name: string): boolean => ID.test(wordsOfName(name).at(-1) ?? '');
