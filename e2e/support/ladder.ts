import { createHash } from 'node:crypto';
import type { Definition } from '../../libs/rules/test/world.js';
import { column } from './files.js';

// An invented task on which an entry of skill 0 to 9 scores just that, in points, on either part of
// any set of labels. All sets share their first 20 rows, the ladder, and no entry gets another row
// right. A letter names a set, and a digit after it a correction of one row.

const LADDER = 20;
const rows = Array.from({ length: 200 }, (_, row) => row);
const isPublic = (row: number) => row % 2 === 0;

/** `isUpsideDown` turns the private rows of set A round, so that skill 9 comes last on them. */
function labelsOf([letter, correction]: string, isUpsideDown: boolean) {
  return rows.map((row) => {
    const isDrawn = createHash('sha256').update(`${letter} ${row}`).digest()[0] < 128;
    const isCorrected = row === LADDER + Number(correction);
    const isCat = row < LADDER || isDrawn !== isCorrected;
    return isCat === (isUpsideDown && letter === 'A' && !isPublic(row)) ? 'dog' : 'cat';
  });
}

/** Turning set A round also moves its private rows to other slices, one of them new. */
function genreOf([letter]: string, row: number, isUpsideDown: boolean) {
  if (isUpsideDown && letter === 'A' && !isPublic(row)) return row % 4 === 1 ? 'rare' : 'other';
  return row % 10 === 0 ? 'rare' : 'common';
}

export const predictions = (skill: number) => ({
  'T.tsv': column(
    'prediction',
    rows.map((row) => (row < LADDER ? (row < 2 * skill ? 'cat' : 'dog') : 'fox')),
  ),
});

const table = (header: string, line: (row: number) => string) =>
  `${header}\n${rows.map(line).join('\n')}\n`;

export interface Variant {
  isUpsideDown?: boolean;
  isSliced?: boolean;
}

/** A definition in the short form of the rules' tests, as it is pushed: its text and its files. */
export function ladderBenchmark(
  slug: string,
  short: Definition,
  { isUpsideDown = false, isSliced }: Variant = {},
) {
  const columns = { split: 'split', ...(isSliced && { slices: ['genre'] }) };
  const files: Record<string, string> = {};
  const phases = short.phases.map(({ labels = 'A', revealAt, revealEvery, ...phase }) => {
    const { feedback = 'full', opens, closes } = phase;
    const gold = labelsOf(labels, isUpsideDown);
    files[`${labels}.tsv`] = table(
      `index\tlabel\tsplit${isSliced ? '\tgenre' : ''}`,
      (row) =>
        `${row}\t${gold[row]}\t${isPublic(row) ? 'public' : 'private'}` +
        (isSliced ? `\t${genreOf(labels, row, isUpsideDown)}` : ''),
    );
    return {
      ...{ ...phase, feedback, opens: opens ?? undefined, closes: closes ?? undefined },
      ...(revealAt && { reveal: { at: revealAt } }),
      ...(revealEvery && { reveal: { every: revealEvery } }),
      tasks: [{ ...TASK, columns, gold: `${labels}.tsv` }],
    };
  });
  for (const name of short.downloads ?? []) {
    const gold = labelsOf(name[0], isUpsideDown);
    files[name] = table('index,text,answer', (row) => `${row},text ${row},${gold[row]}`);
  }
  return { definition: JSON.stringify({ slug, title: 'Title', ...short, phases }), files };
}

const TASK = {
  name: 'T',
  type: 'classification',
  labels: ['cat', 'dog', 'fox'],
  metrics: 'accuracy',
};
