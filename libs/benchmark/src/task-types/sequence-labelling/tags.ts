import { parseNumber, type ProblemList, quote, quoteSome } from '@holdout/formats';
import { findEntities, tagPrefixes, type TagScheme } from '@holdout/metrics';
import { suggest, type TaskRules } from '../../model/index.js';
import { labelKey, labelMatcher } from '../../readers/labels.js';
import { addProblem, type Sentence } from './sentence.js';

/** PyTorch's `ignore_index`. */
export const IGNORED = '-100';

/** Entity types are limited, since each costs memory in every block of a per-type score. */
const MOST_TYPES = 2000;

const TAG = /^(?:O|([BIESLU])(?:-([^\p{C}]{1,100}))?)$/iu;

/** Prefixes of other schemes, each with the one that means the same in IOBES. */
const OTHER_PREFIXES: Record<string, { scheme: string; same: string } | undefined> = {
  M: { scheme: 'BMES', same: 'I' },
  W: { scheme: 'BMEWO', same: 'S' },
};
const OTHER_TAG = /^[MW](-.+)?$/;

type Rules = Pick<TaskRules, 'labels' | 'labelAliases' | 'metrics'>;

interface TagError {
  code: string;
  /** The message after its subject, the tag. Only a message about predictions may quote the tag. */
  cause: string;
}

/** `B-PER` as its prefix and type. Both are empty for O. */
export function splitTag(text: string): { prefix: string; type: string } | undefined {
  const match = TAG.exec(text.trim());
  return match ? { prefix: match[1]?.toUpperCase() ?? '', type: match[2] ?? '' } : undefined;
}

export const schemeOf = ({ options }: TaskRules['metrics'][number]): TagScheme | undefined =>
  options.mode === 'strict' ? (options.scheme as TagScheme) : undefined;

/** Tells a file's tags from its other cells. */
export function tagRecogniser({ labelAliases = [] }: Rules): (cell: string) => boolean {
  const aliases = new Set(labelAliases.map(([alias]) => labelKey(alias)));
  return (cell) =>
    TAG.test(cell) ||
    OTHER_TAG.test(cell) ||
    /^-?\d+$/.test(cell) ||
    (aliases.size > 0 && aliases.has(labelKey(cell)));
}

/** Each sentence's tags in their proper spelling. Those that the task cannot score go to `problems`. */
export function readTags(
  sentences: Sentence[],
  rules: Rules,
  problems: ProblemList,
  side: 'gold' | 'predictions',
): string[][] {
  const read = tagReader(rules);
  const known = new Map<string, string>();
  let hasNumbers = false;
  return sentences.map((sentence) =>
    sentence.tags.map((cell, token) => {
      const tag = known.get(cell) ?? read(cell);
      // A wrong spelling is reported once, and so are all class numbers together.
      known.set(cell, typeof tag === 'string' ? tag : 'O');
      if (typeof tag === 'string') return tag;
      if (tag.code === 'class-numbers' && hasNumbers) return 'O';
      hasNumbers ||= tag.code === 'class-numbers';
      const subject = side === 'gold' ? 'A tag' : `The tag ${quote(cell)}`;
      const hint = side === 'gold' ? '' : suggest(splitTag(cell)?.type ?? '', rules.labels ?? []);
      addProblem(problems, tag.code, sentence, `${subject} ${tag.cause}${hint}`, token);
      return 'O';
    }),
  );
}

function tagReader(rules: Rules): (cell: string) => string | TagError {
  const { labels, labelAliases = [], metrics } = rules;
  const aliases = new Map(labelAliases.map(([alias, tag]) => [labelKey(alias), tag]));
  const schemes = [...new Set(metrics.map(schemeOf))];
  const matchType = labelMatcher(labels ?? []);
  const types = new Set<string>();

  return (cell) => {
    const number = parseNumber(cell, true);
    if (number === Number(IGNORED)) return IGNORED;
    const tag = splitTag(aliases.get(labelKey(cell)) ?? cell);
    if (!tag) return explainNonTag(cell, number);
    if (tag.prefix === '') return 'O';

    const unfit = schemes.findIndex((scheme) => !tagPrefixes(scheme).includes(tag.prefix));
    if (unfit >= 0) return explainPrefix(schemes[unfit]);
    const type = labels ? (labels[matchType(tag.type)] as string | undefined) : tag.type;
    if (type === undefined) {
      const cause = `is of none of the task's entity types: ${quoteSome(labels ?? [], 12)}.`;
      return { code: 'unknown-label', cause };
    }
    if (!types.has(type) && types.size >= MOST_TYPES) {
      const cause = `is of a type beyond the limit of ${MOST_TYPES}. Check that this column holds tags.`;
      return { code: 'types-limit', cause };
    }
    types.add(type);
    return type ? `${tag.prefix}-${type}` : tag.prefix;
  };
}

function explainNonTag(cell: string, number: number): TagError {
  if (Number.isInteger(number) || /^label_\d+$/i.test(cell)) {
    const cause =
      'is a class number, and toolkits number tags differently. Write tags such as B-PER, ' +
      'or have the benchmark declare the numbers in `labelAliases`.';
    return { code: 'class-numbers', cause };
  }
  const form = explainForm(cell.trim());
  if (form)
    return {
      code: 'bad-tag',
      cause: `${form}, or have the benchmark map such tags in \`labelAliases\`.`,
    };
  const cause =
    'is neither O nor a prefix and a type, such as B-PER. In columns, the tag comes last; ' +
    'at sub-words and padding, write -100.';
  return { code: 'bad-tag', cause };
}

/** Says what is wrong with a tag of another convention, and the fix. It names no entity type. */
function explainForm(tag: string): string | undefined {
  const prefix = /^([a-z])(-.|$)/i.exec(tag)?.[1].toUpperCase() ?? '';
  const other = OTHER_PREFIXES[prefix];
  if (other) {
    return `has the prefix ${prefix} of the ${other.scheme} scheme, which is not read. Write ${other.same} for ${prefix}, which keeps every entity`;
  }
  if (/^O-./i.test(tag)) return 'gives O a type. Write O alone';
  if (/^[^BIESLU]-./i.test(tag) && prefix) {
    return 'has a prefix of no known scheme. Use B and I; with E and S for IOBES, or L and U for BILOU';
  }
  if (/^[BIESLUM][_:./]./i.test(tag)) return 'has no hyphen after its prefix. Write it as B-PER is';
  return /.[-_][BIESLUM]$/.test(tag) ? 'has its prefix last. Put it first, as in B-PER' : undefined;
}

function explainPrefix(scheme: TagScheme | undefined): TagError {
  const cause = scheme
    ? `is not of the task's scheme, ${scheme}, whose tags start with ${tagPrefixes(scheme).join(', ')}.`
    : 'is of the BILOU scheme, which the default mode misreads. Write E- for L- and S- for U-, ' +
      'or have the benchmark set `mode: strict` and `scheme: BILOU` on each metric.';
  return { code: 'wrong-scheme', cause };
}

/** Finds the strict scheme under which most tagged tokens are in no entity, and their share. */
export function strayTags(
  sentences: string[][],
  { metrics }: Rules,
): { share: number; scheme?: TagScheme } {
  const schemes = [...new Set(metrics.map(schemeOf))].filter((scheme) => scheme !== undefined);
  const shares = schemes.map((scheme) => {
    let [tagged, covered] = [0, 0];
    for (const all of sentences) {
      const tags = all.filter((tag) => tag !== IGNORED);
      tagged += tags.filter((tag) => tag !== 'O').length;
      for (const { start, end } of findEntities(tags, scheme)) covered += end - start;
    }
    return { share: tagged === 0 ? 0 : 1 - covered / tagged, scheme };
  });
  return shares.sort((a, b) => b.share - a.share).at(0) ?? { share: 0 };
}
