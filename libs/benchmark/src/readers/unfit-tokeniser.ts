/** Runs each metric's tokeniser on the gold, and sees whether words come out. */
import type { Problem } from '@holdout/formats';
import { createMetric } from '@holdout/metrics';
import { evenSample, groupBy, type MetricSpec, percent, type TaskRules } from '../model/index.js';

type Tokeniser = (text: string) => string[];

const MOST_TEXTS = 400;
const MOST_CHARACTERS = 300;

/** English has accents in far fewer of its words than this. Italian, German and French have more. */
const BROKEN_WORDS = 0.02;
/** A few foreign names are no reason to change the tokeniser, unless they are most of the text. */
const FEWEST_BROKEN = 5;
/** A token with this many words and characters is a clause. A shorter one may be a compound or a name. */
const CLAUSE = { words: 3, characters: 5 };
const UNSPLIT_TEXTS = 0.1;
/** An option is recommended only if it leaves less than this share of the words in clauses. */
const LEFT_IN_CLAUSES = 0.01;

const WORD = /[\p{L}\p{M}]+/gu;
const FOREIGN_LETTER = /[^\P{L}a-zA-Z]/u;

/** What an organiser could change, the more usual first. A metric passes over those that it cannot take. */
const REMEDIES: { ids: RegExp; id?: string; options?: MetricSpec['options']; advice: string }[] = [
  ...['zh', 'intl', 'char'].map((tokenize) => ({
    ids: /^bleu$/,
    options: { tokenize },
    advice: `Give bleu \`tokenize: ${tokenize}\`.`,
  })),
  { ids: /^chrf\+\+$/, id: 'chrf', advice: 'Use `chrf`, which compares characters alone.' },
  { ids: /^[wt]er$/, id: 'cer', advice: 'Use `cer`, which counts the edits of characters.' },
  {
    ids: /^rouge/,
    options: { tokenize: 'unicode' },
    advice: 'Give each ROUGE metric `tokenize: unicode`.',
  },
  ...['zh', 'any'].map((language) => ({
    ids: /^token-f1$/,
    options: { language },
    advice: `Give the task \`options: { language: ${language} }\`.`,
  })),
];

/** Warns of metrics whose tokeniser does not fit the gold's texts. It quotes none of them. */
export function unfitTokenisers(
  task: TaskRules,
  file: string,
  all: string[],
  noun: string,
): Problem[] {
  const texts = evenSample(all, MOST_TEXTS).map((text) => text.slice(0, MOST_CHARACTERS));
  if (!texts.some((text) => FOREIGN_LETTER.test(text))) return [];
  const unfit = task.metrics.flatMap((spec) => {
    const { words } = createMetric(spec.id, spec.options);
    const fault = words && faultOf(words, texts, noun);
    return fault ? { name: spec.name, why: `${fault} ${remedyFor(spec, texts)}`.trim() } : [];
  });
  return groupBy(unfit, ({ why }) => why).map((same) => {
    const names = same.map(({ name }) => name).join(', ');
    const message = `${task.name}: The tokeniser of ${names} ${same[0].why}`;
    return { code: 'unfit-tokeniser', file, message };
  });
}

function faultOf(tokenise: Tokeniser, texts: string[], noun: string): string | undefined {
  const broken = brokenShare(tokenise, texts);
  if (broken > 0) {
    return `drops letters from ${percent(broken)} of the words in the ${noun}s, so different words match, or none do.`;
  }
  const unsplit = texts
    .map((text) => clausesOf(tokenise(text)))
    .filter(({ words, inClauses }) => inClauses > words / 2).length;
  if (unsplit < UNSPLIT_TEXTS * texts.length) return undefined;
  return `leaves whole clauses as one token in ${percent(unsplit / texts.length)} of the ${noun}s, so a text that is nearly right scores as wrong.`;
}

function remedyFor({ id, options }: MetricSpec, texts: string[]): string {
  const fits = (tokenise: Tokeniser): boolean => {
    const { words, inClauses } = clausesOf(texts.flatMap(tokenise));
    return brokenShare(tokenise, texts) === 0 && inClauses <= LEFT_IN_CLAUSES * words;
  };
  const found = REMEDIES.filter(({ ids }) => ids.test(id)).find((remedy) => {
    const { words } = createMetric(remedy.id ?? id, { ...options, ...remedy.options });
    return !words || fits(words);
  });
  return found?.advice ?? '';
}

/** The share of words that lose a letter or a mark, or 0 if they are too few to matter. */
function brokenShare(tokenise: Tokeniser, texts: string[]): number {
  const words = texts.flatMap((text) => text.match(WORD) ?? []);
  // Try each letter inside a word, since a tokeniser may drop a whole word, such as "a", on purpose.
  const dropped = new Set(
    [...new Set(words.join(''))].filter((letter) => tokenise(`x${letter}x`).join('') === 'xx'),
  );
  const broken = words.filter((word) =>
    Array.from(word).some((letter) => dropped.has(letter)),
  ).length;
  const isEnough =
    broken >= Math.min(FEWEST_BROKEN, words.length / 2) && broken >= BROKEN_WORDS * words.length;
  return broken > 0 && isEnough ? broken / words.length : 0;
}

/** It has dictionaries for the scripts without spaces. They vary by version, so no score depends on it. */
let segmenter: Intl.Segmenter | undefined;

/** How many words these tokens hold, and how many of those are in a token that is a clause. */
function clausesOf(tokens: string[]): { words: number; inClauses: number } {
  const counts = { words: 0, inClauses: 0 };
  for (const token of tokens) {
    let words = 0;
    if (token.length >= CLAUSE.characters && FOREIGN_LETTER.test(token)) {
      segmenter ??= new Intl.Segmenter('en', { granularity: 'word' });
      for (const { segment } of segmenter.segment(token))
        words += Number(FOREIGN_LETTER.test(segment));
    }
    counts.words += Math.max(1, words);
    if (words >= CLAUSE.words) counts.inClauses += words;
  }
  return counts;
}
