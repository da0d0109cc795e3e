/** Gathers the rows of each query. A run has millions, so those of one query are held only until its last. */
import type { Limits } from '../limits.js';
import { InputError } from '../problems/problem.js';
import { ProblemList } from '../problems/problem-list.js';
import { Decimals } from '../text/decimals.js';
import { hintOfRounding } from '../text/rounded-ids.js';
import { BAD_ID, type Layout, type QueryDocuments } from './queries.js';
import type { Records } from './spaced-table.js';
import { copyOf } from './text-pieces.js';

/** Makes what is kept of a query. It must have no effects, since the file may be read again. */
export type Keeper<Kept> = (query: QueryDocuments, id: string) => Kept;

type RowTaker = (id: string, document: string, value: number, line: number) => void;

interface Group<Kept> {
  id: string;
  /** How many rows it has had, and those of them that are not yet given to the keeper. */
  size: number;
  rows?: QueryDocuments;
  kept?: Kept;
  withRepeats?: QueryDocuments;
}

interface Reading<Kept> {
  groups: Map<string, Group<Kept>>;
  problems: ProblemList;
  /** Whether the rows of some query stand apart. */
  isScattered: boolean;
  /** A column of floats, as pandas makes of one with a gap, spells 7 as 7.0. */
  hasFloatIds: boolean;
}

const FLOAT_ID = /^\d+\.0+$/;
/** Visible ASCII has nothing to trim, normalise or refuse. */
const PLAIN_ID = /^[!-~]+$/;

/**
 * What `keep` makes of each query's rows, wherever they stand, in the order of the queries' first
 * rows. No message quotes the file: it may be gold.
 */
export function groupByQuery<Kept>(
  records: Records,
  layout: Layout,
  limits: Limits,
  keep: Keeper<Kept>,
): Map<string, Kept> {
  const first = readGroups(records, layout, limits, keep);
  const { groups, problems } =
    first.isScattered || first.hasFloatIds
      ? readGroups(records, layout, limits, keep, first)
      : first;
  for (const { withRepeats } of groups.values()) {
    if (withRepeats) reportRepeats(withRepeats, problems);
  }
  if (problems.isEmpty && groups.size === 0) {
    const message = 'This file has no rows. Check that the program which wrote it finished.';
    problems.addForFile('empty-file', message);
  }
  if (!problems.isEmpty) throw new InputError(problems.toArray());
  return new Map(Array.from(groups, ([id, { kept }]) => [id, kept as Kept]));
}

/**
 * A first reading takes a query to end where another starts, and its ids to need no change. If that
 * proves wrong, a second one knows from the `first` how many rows each query has.
 */
function readGroups<Kept>(
  records: Records,
  layout: Layout,
  limits: Limits,
  keep: Keeper<Kept>,
  first?: Reading<Kept>,
): Reading<Kept> {
  const groups = new Map<string, Group<Kept>>();
  let [isScattered, hasFloatIds] = [false, true];
  let group: Group<Kept> | undefined;

  const leave = (left: Group<Kept>): void => {
    const { id, size, rows } = left;
    if (!rows || size < (first?.groups.get(id)?.size ?? 0)) return;
    left.rows = undefined;
    if (new Set(rows.documents).size < rows.documents.length) left.withRepeats = rows;
    else left.kept = keep(rows, id);
  };
  const enter = (id: string): Group<Kept> => {
    const known = groups.get(id);
    if (known) isScattered = true;
    if (known) return known;
    const made = { id: copyOf(id), size: 0, rows: { documents: [], values: [], lines: [] } };
    groups.set(made.id, made);
    return made;
  };

  const problems = readRows(records, layout, limits, (id, document, value, line) => {
    if (id !== group?.id) {
      if (group) leave(group);
      group = enter(id);
    }
    hasFloatIds &&= FLOAT_ID.test(document);
    group.size++;
    group.rows?.documents.push(first?.hasFloatIds ? document.split('.')[0] : document);
    group.rows?.values.push(value);
    group.rows?.lines.push(line);
  });
  if (group) leave(group);
  return { groups, problems, isScattered, hasFloatIds };
}

/** Gives `take` each row that is well formed, and returns the problems of the others. */
function readRows(records: Records, layout: Layout, limits: Limits, take: RowTaker): ProblemList {
  const problems = new ProblemList(records.file, limits);
  const decimals = new Decimals();
  let plainId: string | undefined;
  records.forEachRow((cells, line) => {
    const fault = layout.faultOf?.(cells);
    if (fault) return problems.addForRow('malformed-line', line, fault);
    const value = decimals.read(cells[layout.value], line);
    let id = cells[layout.query];
    let document = cells[layout.document];
    if ((id === plainId || PLAIN_ID.test(id)) && PLAIN_ID.test(document)) {
      plainId = id;
    } else {
      [id, document] = [id.trim(), document.trim().normalize('NFC')];
      if (BAD_ID.test(document) || BAD_ID.test(id)) {
        const message = 'An id here is empty or has a control character.';
        return problems.addForRow('bad-id', line, message);
      }
    }
    if (Number.isNaN(value)) {
      const message = `The ${layout.noun} here is not a finite number. Write a plain decimal number.`;
      return problems.addForRow('not-a-number', line, message);
    }
    take(id, document, value, line);
  }, problems);
  decimals.finish(problems);
  return problems;
}

function reportRepeats({ documents, lines }: QueryDocuments, problems: ProblemList): void {
  const seen = new Map<string, number>();
  documents.forEach((document, at) => {
    const earlier = seen.get(document);
    if (earlier === undefined) {
      seen.set(document, lines[at]);
    } else {
      const message = `Line ${earlier} has this document for this query too. Keep one of the two.${hintOfRounding(document)}`;
      problems.addForRow('repeated-document', lines[at], message);
    }
  });
}
