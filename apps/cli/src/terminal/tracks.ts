import type { Schemas } from '@holdout/client';
import { counted, formatScore, printable, quoteSome } from '@holdout/formats';
import { markedInterval, unreliableNotes } from './intervals.js';
import { report, type ReportOptions } from './output.js';
import { isColumnAssumed, renderProblems } from './problems.js';
import {
  columnsRead,
  renderColumnDoubts,
  renderSubmission,
  type PrintableSubmission,
} from './submission.js';
import { table } from './table.js';

type TrackSubmission = PrintableSubmission & { track: string };

/** What became of one upload to all tracks, on a server or on this machine. */
export interface TrackVerdicts<One = TrackSubmission> {
  submissions: One[];
  refused: Schemas['TrackSubmissions']['refused'];
  /** The files that went to no track. */
  ignored: string[];
}

const FAULTY = ['rejected', 'failed', 'cancelled'];

/** Prints the verdicts, and fails if any track did. `details` adds each track's whole report. */
export function reportTracks(
  options: ReportOptions & { details?: boolean },
  verdicts: TrackVerdicts,
): void {
  report(options, verdicts, () => renderTracks(verdicts, options.details));
  const { submissions, refused } = verdicts;
  if (refused.length > 0 || submissions.some(({ status }) => FAULTY.includes(status))) {
    process.exitCode = 1;
  }
}

function renderTracks({ submissions, refused, ignored }: TrackVerdicts, details = false): string {
  const reports = details
    ? submissions.map((one) => `Track ${printable(one.track)}\n\n${renderSubmission(one, true)}`)
    : [];
  const unread = [...new Set(submissions.flatMap((one) => one.ignored ?? []))].filter(
    (name) => !submissions.some(({ files = [] }) => files.some(({ file }) => file === name)),
  );
  // Errors come last, where they are seen.
  const notes = [
    ...unreliableNotes(submissions.map(({ result }) => result?.score)),
    ...(details ? [] : renderWarnings(submissions)),
    ...byTracks(submissions.map((one) => ({ track: one.track, lines: notesOf(one) }))),
    ...byTracks([
      ...submissions.map(({ track, problems }) => ({ track, lines: renderProblems({ problems }) })),
      ...refused.map(({ track, detail }) => ({ track, lines: [`error: ${printable(detail)}`] })),
    ]),
  ];
  if (unread.length > 0) notes.unshift(`Ignored: ${quoteSome(unread, 12)}`);
  if (ignored.length > 0) notes.unshift(`For no track: ${quoteSome(ignored, 12)}`);

  const statuses = [...submissions.map(({ status }) => status), ...refused.map(() => 'refused')];
  const tally = [...new Set(statuses)].map(
    (status) => `${statuses.filter((one) => one === status).length} ${status}`,
  );
  const rows = [...submissions.map(rowOf), ...refused.map(({ track }) => [track, 'refused'])];
  const summary = `${counted(statuses.length, 'track')}: ${tally.join(', ')}.`;
  const doubts = byTracks(
    submissions.map(({ track, warnings }) => ({
      track,
      lines: renderProblems({ warnings: warnings.filter(isColumnAssumed) }),
    })),
  );
  return [...reports, renderRows(rows), notes.join('\n'), summary, renderColumnDoubts(doubts)]
    .filter(Boolean)
    .join('\n\n');
}

const TITLES = ['Track', 'Status', 'Score', '95% interval', 'Read', 'Submission'];

/** Leaves out the columns that no row fills. */
function renderRows(rows: string[][]): string {
  const columns = [...TITLES.keys()].filter((at) => rows.some((row) => row[at]));
  const cells = [TITLES, ...rows].map((row) => columns.map((at) => row[at] ?? ''));
  return table(cells, (at) => !['Score', '95% interval'].includes(cells[0][at]));
}

function rowOf({ id = '', track, status, files = [], result }: TrackSubmission): string[] {
  const names = [...new Set(files.map(({ file }) => file))];
  const read = names.length > 1 ? counted(names.length, 'file') : (names[0] ?? '');
  if (!result) return [track, status, status === 'scored' ? 'sealed' : '', '', read, id];
  const { score, precision } = result;
  const interval = markedInterval(score, precision);
  return [track, status, formatScore(score.median, precision), interval, read, id];
}

/** For each kind of warning, the first track's, and which other tracks have one. */
function renderWarnings(submissions: TrackSubmission[]): string[] {
  const ordinary = submissions.flatMap(({ warnings }) =>
    warnings.filter((one) => !isColumnAssumed(one)),
  );
  const codes = new Set(ordinary.map(({ code }) => code));
  return [...codes].flatMap((code) => {
    const [first, ...others] = submissions.filter(({ warnings }) =>
      warnings.some((one) => one.code === code),
    );
    const warnings = first.warnings.filter((one) => one.code === code);
    const lines = renderProblems({ warnings }).map((line) => `${printable(first.track)}: ${line}`);
    const tracks = printable(others.map(({ track }) => track).join(', '));
    return others.length > 0 ? [...lines, `  Also in ${tracks}. See --details.`] : lines;
  });
}

function notesOf(submission: TrackSubmission): string[] {
  const { status, benchmark, counts, baseline, late, result } = submission;
  const isPassedOver = status === 'scored' && counts === false && !baseline && !late;
  return [
    ...columnsRead(submission),
    ...(result && result.basis !== 'all' ? [`On the ${result.basis} part of the test set.`] : []),
    ...(isPassedOver
      ? [`Not marked as the entry that counts. See: holdout entry list ${benchmark}`]
      : []),
  ];
}

/** Each line once, after the tracks that it is about. */
function byTracks(notes: { track: string; lines: string[] }[]): string[] {
  return [...new Set(notes.flatMap(({ lines }) => lines))].map((line) => {
    const tracks = notes.filter(({ lines }) => lines.includes(line)).map(({ track }) => track);
    const isOfAll = tracks.length > 3 && tracks.length === notes.length;
    return `${isOfAll ? 'All tracks' : printable(tracks.join(', '))}: ${line}`;
  });
}
