/** The kinds of markup that a decoder or a writer leaves in text, told by their shape. */
import type { MetricSpec } from '../../model/index.js';

export interface Kind {
  code: string;
  /** Fields may be a megabyte long, so no pattern may go back and forth over a whole text. */
  pattern: RegExp;
  /** Only the texts that match this are counted. By default all are. */
  among?: RegExp;
  /** How many texts, out of all that are counted, must have the pattern. */
  enough: (all: number) => number;
  /** Picks the metrics that it matters to. By default it matters to all. */
  affects?: (metric: MetricSpec) => boolean;
  /** What those texts do, and the fix. */
  message: string;
}

const few = (all: number): number => Math.max(3, all / 100);
const some = (all: number): number => all / 20;
const several = (all: number): number => Math.max(2, some(all));
const most = (all: number): number => Math.max(3, all / 2);

const anyOf = (flags: string, ...patterns: RegExp[]): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join('|'), flags);

const tokenises = ({ id, options }: MetricSpec): boolean =>
  id === 'bleu' && options.tokenize !== 'none';

/** chrF drops spaces, ROUGE drops punctuation, and BLEU may be asked to take tokens as they are. */
const seesSpacing = (metric: MetricSpec): boolean =>
  tokenises(metric) || !/^(bleu|chrf|rouge)/.test(metric.id);

const LANGUAGE = anyOf(
  '',
  /__[a-z]{2,3}(?:[_-]\w{2,4})?__/,
  />>[a-z]{2,3}(?:[_-]\w{2,4})?<</,
  /<2[a-z]{2,3}(?:[_-]\w{2,4})?>/,
  /\[?[a-z]{2,3}_(?:[A-Z]{2}|[A-Z][a-z]{3})(?![a-z_])\]?/,
).source;

const SCORE = /-?\d{1,6}\.\d{1,20}(?:e-?\d{1,3})?/.source;

const JOIN_PIECES =
  'have the marks of BPE, SentencePiece or WordPiece. Join the pieces into words.';
const COMPOSE =
  'write an accent apart from its letter (NFD). Texts are compared as they are, and most are ' +
  'composed: use `unicodedata.normalize("NFC", text)`.';
const UNQUOTE =
  'are wrapped in quotes, as a CSV writer or `repr` leaves them, and the quotes are scored. ' +
  'Write the bare text, or send a CSV file with a header, named `.csv`.';

/** Markup that no test set is meant to have. It is a fault whatever the gold holds. */
export const FAULTS: Kind[] = [
  {
    code: 'already-tokenised',
    pattern: / \.$/,
    // sacreBLEU warns at 100.
    enough: (all) => Math.min(100, all / 2),
    affects: tokenises,
    message:
      'end in a space and a full stop, so the text looks tokenised. BLEU tokenises for itself: ' +
      'detokenise the text, or the score cannot be compared with others.',
  },
  {
    code: 'subword-marks',
    // Maltese words may begin with Ġ, so here it must follow a letter.
    pattern: /\S@@( |$)|[\u2581\uffed]|[a-z] ##[a-z]{3}|[a-z]Ġ|<\/w>/,
    enough: some,
    message: JOIN_PIECES,
  },
  {
    code: 'special-tokens',
    pattern: /<(\/?s|pad|[bes]os|[|｜][^<>\s]{1,40}[|｜]|extra_id_\d+)>|\[(CLS|SEP|PAD)\]/,
    enough: some,
    message:
      "have a model's special tokens, which are scored as words. Decode with `skip_special_tokens=True`.",
  },
  {
    code: 'language-codes',
    pattern: new RegExp(`^(?:<[^<>]{1,9}> ?){0,2} ?(?:${LANGUAGE})|[\\s.>](?:${LANGUAGE})$`),
    enough: several,
    message:
      "begin or end with a model's language code, which is scored as a word. Remove it, or decode " +
      'with `skip_special_tokens=True`.',
  },
  {
    code: 'looks-like-data',
    pattern: new RegExp(
      `^(?:[A-Z]-\\d+\\t|(?:${SCORE}|\\d+) ?(?:\\|\\|\\||\\t${SCORE}\\t)|${SCORE}\\t)|(?:\\t|\\|\\|\\| ?)${SCORE}$`,
    ),
    enough: most,
    message:
      "have a decoder's score or line number beside the text, and it is scored as words. Keep the " +
      'text alone.',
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
    message: COMPOSE,
  },
];

/**
 * Markup that some test sets have, so it is a fault only where the gold lacks it. With the flag `g`,
 * each different match is a mark of its own: gold with `<b>` does not excuse `<n>`.
 */
export const DOUBTS: Kind[] = [
  {
    code: 'special-tokens',
    pattern: anyOf(
      'g',
      /<(?!unk>|UNK>)\/?\w[\w:.-]{0,30}(?: ?\/)?>/,
      /\[(?!UNK\])\/?[A-Za-z][\w-]{1,30}\]/,
      /__\w{1,20}__/,
      /(?<![\w#])(?:[A-Z]{1,12}_[A-Z]{2,12}|_[A-Z]{2,12}_?|[BE]OS)\b/,
      /(?<!\S)(?:@[a-z]{3,20}|[|¶])(?!\S)/,
      /\|\||###(?= ?[A-Z])|\*\*|```|\\boxed\{/,
    ),
    enough: few,
    message: 'have a tag, a separator or a special token, which is scored as text. Remove it.',
  },
  {
    code: 'special-tokens',
    // A model with a small vocabulary writes this now and then, and its score is then the true one.
    pattern: /<unk>|\[unk\]|⁇/i,
    enough: most,
    message: "have the token for an unknown word. Check that the tokeniser is the model's own.",
  },
  {
    code: 'subword-marks',
    pattern: /(?:^| )##[\p{L}\d]|[ĠĊ]/u,
    enough: several,
    message: JOIN_PIECES,
  },
  {
    code: 'escaped-characters',
    pattern: anyOf(
      'g',
      /&(?:[a-zA-Z]{2,8};|#(?=x?[\da-fA-F]{1,6};))|& (?:amp|apos|quot|lt|gt) ;/,
      /\\(?:[nrt'"]|u(?=[\da-fA-F]{4})|x(?=[\da-f]{2}))/,
      /-(?:[LR][RSC]B|[lr][rsc]b)-|%20|%(?=[C-E][\dA-F]%[89AB][\dA-F])|_x000D_/,
      // eslint-disable-next-line no-control-regex -- a terminal's colour codes
      /\x1b\[/,
    ),
    enough: few,
    message:
      'have an escape in place of a character, and it is scored as it is spelt. Unescape the text, ' +
      'as `html.unescape` or `json.loads` does.',
  },
  {
    code: 'garbled-characters',
    // UTF-8 that was read as Windows-1252, and what an encoder writes for a character that it lacks.
    pattern: /[ÃÐÑØÙ][\x80-\x9f\xa1-\xbf]|â€|[à-é][\x80-\x9f\xa1-\xbf]{2}|\ufffd|(?<!\S)\?{4}/,
    enough: few,
    message:
      'have characters that were garbled before the file was saved. Read and write every file on ' +
      'the way as UTF-8.',
  },
  {
    code: 'decomposed-characters',
    // English has few accents, so count only the texts that have one, written in either way.
    pattern: /\p{L}[\u0300-\u036f]/u,
    among: /[\u0300-\u036f]|[\u00c0-\u024f\u0370-\u03ff\u1e00-\u1fffйёї]/,
    enough: most,
    message: `with accents ${COMPOSE}`,
  },
  {
    code: 'unusual-characters',
    pattern: /[０-９Ａ-Ｚａ-ｚ]/,
    among: /[\dA-Za-z０-９Ａ-Ｚａ-ｚ]/,
    enough: (all) => Math.max(3, some(all)),
    message:
      'with digits or Latin letters have them in full width, which does not match the usual width. ' +
      'Use `unicodedata.normalize("NFKC", text)` on them.',
  },
  {
    code: 'unusual-characters',
    // Joiners and marks of direction are left out: they are part of Persian and Indic spelling.
    pattern: /[\0\xad\u200b\u2060\ufeff]/,
    enough: (all) => Math.max(3, some(all)),
    message:
      'have an invisible character, such as a zero-width space, a soft hyphen or a byte-order ' +
      'mark, so a word that looks right does not match. Remove it.',
  },
  {
    code: 'already-tokenised',
    pattern: anyOf(
      'u',
      /\d [,.:] \d|\d, \d{3}\b/,
      /\p{L} (?:['’] \p{L}|(?:['’](?:s|re|ve|ll|d|m)|n't)\b)/u,
      /[\p{L}\d] (?:-|@[-,.]@) [\p{L}\d]/u,
      /[\p{L}\d] , |\( [\p{L}\d]/u,
      /\p{sc=Han} \p{sc=Han} \p{sc=Han}/u,
    ),
    enough: (all) => Math.max(3, all / 25),
    affects: seesSpacing,
    message:
      'have spaces around punctuation or within words, as text that was joined from tokens has. ' +
      'The pieces are scored as words: detokenise the text, or cut it from the input by its offsets.',
  },
  {
    code: 'looks-like-data',
    pattern: /^(?:b['"]|[[(]\s?['"{[]|\{\s?['"]|[A-Z]\w{1,40}\(\w{1,20}=)/,
    enough: several,
    message:
      'look like printed bytes, a list or an object. Each is scored whole, as text: write the ' +
      'string that it holds.',
  },
  {
    code: 'looks-like-data',
    pattern: new RegExp(
      `^[[(]?(?:${SCORE}[\\])]?[\\s,;:|]|\\d{1,7}[\\]).:]\\s)|\\s[[(]?${SCORE}[\\])]?$`,
    ),
    enough: (all) => Math.max(3, 0.9 * all),
    message:
      'have a score or a line number beside the text, and it is scored too. Keep the text alone.',
  },
  // A CSV writer quotes the texts that hold a comma or a quote, and doubles the quote.
  { code: 'quoted-texts', pattern: /^"[^]*"$/, among: /,/, enough: most, message: UNQUOTE },
  { code: 'quoted-texts', pattern: /^"(?=[^]*"$)[^"]*""/, enough: few, message: UNQUOTE },
  { code: 'quoted-texts', pattern: /^(['"])[^]*\1$/, enough: most, message: UNQUOTE },
  {
    code: 'repeated-prefix',
    pattern: /^\s?(?:[^\d\n:：]{1,80}(?::(?=\s)|：)|\p{L}{1,20}(?=\n)|assistant)/gu,
    enough: (all) => Math.max(3, all / 20),
    message:
      "begin with the same label, such as a chat's role or the end of a prompt, and it is scored " +
      'as text. Keep only what follows it.',
  },
];
