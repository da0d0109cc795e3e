import type { z } from 'zod';

export interface Issue {
  message: string;
  path?: readonly (PropertyKey | { key: PropertyKey })[];
}

/** How Zod's own messages start. A message that one of our schemas gives is kept. */
const ZODS = /^(Too small|Too big|Invalid)\b/;

const KINDS: Record<string, string | undefined> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
};

const UNITS: Record<string, string | undefined> = { string: 'characters', array: 'items' };

/** What is wrong with a value, in words that continue its name: "may not be empty". */
export function plainWords(given: Issue): string {
  if (!ZODS.test(given.message)) return given.message;
  const issue = given as z.core.$ZodIssue;
  switch (issue.code) {
    case 'invalid_type':
      if (issue.message.endsWith('received undefined')) return 'is required';
      return `must be ${KINDS[issue.expected] ?? 'an object'}`;
    case 'too_small': {
      const { origin, minimum, inclusive } = issue;
      if (!UNITS[origin]) return `must be ${inclusive ? 'at least' : 'above'} ${minimum}`;
      return minimum === 1 ? 'may not be empty' : `must have at least ${minimum} ${UNITS[origin]}`;
    }
    case 'too_big': {
      const { origin, maximum, inclusive } = issue;
      if (!UNITS[origin]) return `must be ${inclusive ? 'at most' : 'below'} ${maximum}`;
      return `may have at most ${maximum} ${UNITS[origin]}`;
    }
    case 'invalid_value':
      return `must be one of ${issue.values.map(String).join(', ')}`;
    case 'invalid_format':
      return issue.format === 'regex'
        ? 'is not in the right form'
        : `is not a valid ${issue.message.replace('Invalid ', '')}`;
    default:
      return 'is not valid';
  }
}
