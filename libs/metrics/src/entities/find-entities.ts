import { MetricError } from '../metric.js';
import type { Entity, TagScheme } from './data.js';
import { type Grammar, grammarOf, OUTSIDE, type Tag } from './schemes.js';

/** Finds one sentence's entities, in order. `what` and `row` are for messages. */
export type EntityFinder = (tags: readonly unknown[], what: string, row: number) => Entity[];

/** The entities of one sentence as seqeval finds them: in its strict mode if a scheme is given. */
export const findEntities = (tags: readonly string[], scheme?: TagScheme): Entity[] =>
  entityFinder(scheme)(tags, 'tags', 0);

/** The finder parses each different tag once, however many sentences it is given. */
export function entityFinder(scheme: TagScheme | undefined): EntityFinder {
  const grammar = scheme === undefined ? undefined : grammarOf(scheme);
  const known = new Map<unknown, Tag>();
  const learn = (text: unknown, what: string, row: number): Tag => {
    if (typeof text !== 'string' || text === '') {
      throw new MetricError(`The ${what} of row ${row} must be strings such as B-PER or O.`);
    }
    if (grammar && !grammar.prefixes.includes(text[0])) {
      const letters = [...grammar.prefixes].join(', ');
      throw new MetricError(`In ${scheme}, the ${what} of row ${row} must start with ${letters}.`);
    }
    const type = grammar ? withoutOuterHyphens(text.slice(1)) : afterHyphen(text.slice(1));
    const tag = { prefix: text[0], type: type || OUTSIDE.type };
    known.set(text, tag);
    return tag;
  };

  // One list serves every sentence, since allocating costs more than finding.
  const tags: Tag[] = [];
  return (texts, what, row) => {
    const { length } = texts;
    for (let at = 0; at < length; at++) {
      const text = texts[at];
      tags[at] = text === 'O' ? OUTSIDE : (known.get(text) ?? learn(text, what, row));
    }
    tags[length] = OUTSIDE;
    const entities = grammar ? findStrictly(tags, length, grammar) : findLeniently(tags, length);
    // Copy the list to save memory: V8 keeps room for 17 entities in one that has grown.
    return entities.slice();
  };
}

const afterHyphen = (text: string): string => text.slice(text.indexOf('-') + 1);
const withoutOuterHyphens = (text: string): string => /[^-](.*[^-])?/s.exec(text)?.[0] ?? '';

/** Only well-formed runs of tags count. `tags[length]` is an extra O. */
function findStrictly(tags: Tag[], length: number, { starts, continues, ends }: Grammar): Entity[] {
  const entities: Entity[] = [];
  for (let start = 0, end = 1; end <= length; start = end++) {
    if (tags[start] === OUTSIDE) continue;
    if (!starts(start > 0 ? tags[start - 1] : OUTSIDE, tags[start])) continue;
    while (continues(tags[end - 1], tags[end])) end++;
    if (ends(tags[end - 1], tags[end])) entities.push({ type: tags[start].type, start, end });
  }
  return entities;
}

/** conlleval's way: any tag but O is part of an entity, so a stray I- starts one. */
function findLeniently(tags: Tag[], length: number): Entity[] {
  const entities: Entity[] = [];
  let before = OUTSIDE;
  let start = 0;
  for (let at = 0; at <= length; at++) {
    const tag = tags[at];
    if (tag === OUTSIDE && before === OUTSIDE) continue;
    const a = before.prefix;
    const b = tag.prefix;
    const changesType = before.type !== tag.type;
    const isClosed = a === 'E' || a === 'S';
    const isFirst = b === 'B' || b === 'S';
    const isCutOff = (a === 'B' || a === 'I') && (isFirst || b === 'O');
    const isStray = (isClosed || a === 'O') && (b === 'I' || b === 'E');
    if (isClosed || isCutOff || (changesType && isInside(a))) {
      entities.push({ type: before.type, start, end: at });
    }
    if (isFirst || isStray || (changesType && isInside(b))) start = at;
    before = tag;
  }
  return entities;
}

const isInside = (prefix: string): boolean => prefix !== 'O' && prefix !== '.';
