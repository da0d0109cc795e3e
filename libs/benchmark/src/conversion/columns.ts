import { quote } from '@holdout/formats';
import type { Column, Columns } from './competition.js';
import type { Section } from './section.js';

export interface BoardColumn extends Column {
  section: Section;
  isHidden?: boolean;
  /** The platform computes it, so the program writes no such key. */
  isComputed?: boolean;
  /** The columns of which it is the mean. */
  meanOf?: BoardColumn[];
}

export function directionIn(section: Section, name: string): Column['direction'] {
  const text = section.text(name) ?? 'desc';
  if (!/^(asc|desc)(ending)?$/i.test(text)) {
    const message = `${quote(text)} is neither asc nor desc. Check the column's \`direction\`.`;
    section.notes.add('bad-value', section.key(name), message);
  }
  return /^asc/i.test(text) ? 'lower' : 'higher';
}

/** Scores keep the program's keys, by which scripts read them. */
export function noteTitle(section: Section, name: string, id: string): void {
  const title = section.text(name) ?? id;
  if (title.toLowerCase() === id.toLowerCase()) return;
  const message = `The column is shown as ${quote(id)}. For ${quote(title)}, give the metric a \`name\`.`;
  section.notes.add('not-carried', section.key(name), message);
}

/** The primary column ranks the entries, and the others are reported. */
export function chooseColumns(columns: BoardColumn[], primary = columns.at(0)): Columns {
  const written = columns.filter(({ isComputed }) => !isComputed);
  const parts = primary?.meanOf ?? [];
  const isMean =
    parts.length > 0 &&
    parts.every((part) => written.includes(part) && part.direction === primary?.direction);
  const single = primary?.isComputed ? written.find(({ isHidden }) => !isHidden) : primary;
  const ranking = isMean ? parts : single ? [single] : [];

  for (const column of columns) {
    const { notes, place } = column.section;
    const name = quote(column.id);
    if (column === primary && column.isComputed && !isMean) {
      const instead = single ? `${quote(single.id)} ranks the entries instead` : 'nothing ranks';
      const message = `Holdout cannot compute the primary column ${name}, so ${instead}. Have the program write it, and put it in \`metrics\`.`;
      notes.add('changed', place, message);
    } else if (column !== primary && column.isComputed) {
      const message = `The computed column ${name} was left out. Have the program write it, and add it to \`report\`.`;
      notes.add('not-carried', place, message);
    } else if (column.isHidden && ranking.includes(column)) {
      const message = `The hidden column ${name} counts for the ranking, so it shows wherever the score does.`;
      notes.add('hidden-results', place, message);
    } else if (column.isHidden) {
      const message = `The hidden column ${name} was left out, since participants see all that is reported.`;
      notes.add('hidden-results', place, message);
    }
  }
  const report = written.filter(({ id, isHidden }) => !isHidden && !ranking.some(hasId(id)));
  return { metrics: plain(ranking), report: plain(report) };
}

const hasId =
  (id: string) =>
  (column: Column): boolean =>
    column.id === id;

/** Two leaderboards may show the same key. */
const plain = (columns: Column[]): Column[] =>
  columns
    .filter(({ id }, at) => columns.findIndex(hasId(id)) === at)
    .map(({ id, direction }) => ({ id, direction }));
