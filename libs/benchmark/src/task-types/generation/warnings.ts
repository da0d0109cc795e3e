import { counted, type Problem } from '@holdout/formats';
import type { MetricSpec, TaskRules } from '../../model/index.js';

/** A check for texts that will score differently from what their writer expects. */
interface TextCheck {
  code: string;
  pattern: RegExp;
  /** How many texts, out of all, must have the pattern. */
  enough: (all: number) => number;
  /** Picks the metrics that it matters to. By default it matters to all. */
  affects?: (metric: MetricSpec) => boolean;
  /** What those texts do, and the fix. It quotes nothing, since the texts may be gold. */
  message: string;
}

const any = (): number => 1;
const some = (all: number): number => all / 20;
const most = (all: number): number => all / 2;

const CHECKS: TextCheck[] = [
  {
    code: 'already-tokenised',
    pattern: / \.$/,
    // sacreBLEU warns at 100.
    enough: (all) => Math.min(100, most(all)),
    affects: ({ id, options }) => id === 'bleu' && options.tokenize !== 'none',
    message:
      'end in a space and a full stop, so the text looks tokenised. BLEU tokenises for itself: ' +
      'detokenise the text, or the score cannot be compared with others.',
  },
  {
    code: 'subword-marks',
    pattern: /\S@@( |$)|\u2581|[a-z] ##[a-z]{3}/,
    enough: some,
    message: 'have the marks of BPE, SentencePiece or WordPiece. Join the pieces into words.',
  },
  {
    code: 'special-tokens',
    pattern: /<(\/?s|pad|[bes]os|\|\w{1,20}\|)>|\[(CLS|SEP|PAD)\]/,
    enough: some,
    message:
      "have a model's special tokens, which are scored as words. Decode with `skip_special_tokens=True`.",
  },
  {
    code: 'looks-like-data',
    pattern: /\t|^(\[['"{\d]|\{['"]|b['"]|tensor\()/,
    enough: (all) => all,
    message:
      'have a tab, or look like a printed list or object. Each is scored whole, as text: ' +
      'remove whatever is not part of it.',
  },
  {
    code: 'decomposed-characters',
    pattern: /[aeiouncsz][\u0300-\u030c\u0327]|[\u3099\u309a]|[\u1100-\u1112][\u1161-\u1175]/i,
    enough: some,
    message:
      'write an accent apart from its letter (NFD). Texts are compared as they are, and most are ' +
      'composed: use `unicodedata.normalize("NFC", text)`.',
  },
  {
    code: 'no-sentence-breaks',
    pattern: /^(?!.*\n).*?(?:[.!?] \p{L}|<n>|\\n)/u,
    enough: most,
    affects: ({ id }) => id === 'rougeLsum',
    message:
      'have several sentences on one line, and rougeLsum splits sentences only at line feeds. ' +
      'Put one between sentences, in JSON or a quoted cell.',
  },
];

const PREDICTION_CHECKS: TextCheck[] = [
  { code: 'empty-segments', pattern: /^$/, enough: any, message: 'are empty, and match nothing.' },
  ...CHECKS,
];

const REFERENCE_CHECKS: TextCheck[] = [
  {
    code: 'empty-segments',
    pattern: /^$/,
    enough: any,
    message:
      'are empty. Each counts as a reference with no words: remove an empty line that is no segment.',
  },
  ...CHECKS,
];

export function warnOfTexts(
  task: TaskRules,
  noun: 'prediction' | 'reference',
  file: string,
  texts: string[],
): Problem[] {
  const checks = noun === 'prediction' ? PREDICTION_CHECKS : REFERENCE_CHECKS;
  return checks.flatMap(({ code, pattern, enough, affects, message }) => {
    if (affects && !task.metrics.some(affects)) return [];
    const count = texts.reduce((sum, text) => sum + Number(pattern.test(text)), 0);
    if (count < enough(texts.length)) return [];
    const share = `${counted(count)} of ${counted(texts.length, noun)}`;
    return { code, file, message: `${share} ${message}` };
  });
}
