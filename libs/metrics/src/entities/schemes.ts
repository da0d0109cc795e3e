import { MetricError } from '../metric.js';
import type { TagScheme } from './data.js';

export interface Tag {
  prefix: string;
  type: string;
}

export const OUTSIDE: Tag = { prefix: 'O', type: '_' };

/** A test of the boundary between two neighbouring tags. */
type Rule = (before: Tag, after: Tag) => boolean;

/** An entity opens where `starts` holds, runs on while `continues` does, and counts if `ends` then does. */
export interface Grammar {
  prefixes: string;
  starts: Rule;
  continues: Rule;
  ends: Rule;
}

const isSame: Rule = (before, after) => before.type === after.type;
const isOpen = ({ prefix }: Tag): boolean => prefix === 'B' || prefix === 'I';
const continuesWithI: Rule = (before, after) => after.prefix === 'I' && isSame(before, after);

/** IOBES and BILOU are one scheme in different letters. */
const bracketed = (last: string, single: string): Grammar => ({
  prefixes: `BI${last}${single}O`,
  starts: (_, { prefix }) => prefix === 'B' || prefix === single,
  continues: (before, after) =>
    isOpen(before) && (after.prefix === 'I' || after.prefix === last) && isSame(before, after),
  ends: ({ prefix }) => prefix === last || prefix === single,
});

/** What seqeval's strict mode accepts. The first is the default. */
const GRAMMARS: Record<TagScheme, Grammar> = {
  IOB2: {
    prefixes: 'BIO',
    starts: (_, { prefix }) => prefix === 'B',
    continues: continuesWithI,
    ends: () => true,
  },
  IOB1: {
    prefixes: 'BIO',
    starts: (before, after) =>
      after.prefix === 'B'
        ? isOpen(before) && isSame(before, after)
        : after.prefix === 'I' && (before.prefix !== 'I' || !isSame(before, after)),
    continues: continuesWithI,
    ends: (before, after) => before.prefix !== 'B' || after.prefix !== 'B' || isSame(before, after),
  },
  IOE2: {
    prefixes: 'IEO',
    starts: (_, { prefix }) => prefix !== 'O',
    continues: (before, after) =>
      before.prefix === 'I' && after.prefix !== 'O' && isSame(before, after),
    ends: ({ prefix }) => prefix === 'E',
  },
  IOBES: bracketed('E', 'S'),
  BILOU: bracketed('L', 'U'),
};

export const SCHEMES = Object.keys(GRAMMARS) as TagScheme[];

export function grammarOf(scheme: TagScheme): Grammar {
  if (SCHEMES.includes(scheme)) return GRAMMARS[scheme];
  throw new MetricError(`The scheme must be one of ${SCHEMES.join(', ')}.`, 'scheme');
}

/** The letters that start a scheme's tags; with no scheme, those that the default mode reads rightly. */
export const tagPrefixes = (scheme?: TagScheme): string[] => [
  ...grammarOf(scheme ?? 'IOBES').prefixes,
];
