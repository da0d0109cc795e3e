import { counted, formatScore, printable } from '@holdout/formats';
import { type Match, USUAL_REASONS } from '@holdout/leakage';
import { renderProblems } from '../../terminal/problems.js';
import { size } from '../../terminal/progress-bar.js';
import { table } from '../../terminal/table.js';
import type { LocalAudit, TaskAudit } from './local-audit.js';

const SHOWN = 3;
const SHOWN_CLASSES = 10;
const TEXT_WIDTH = 46;

const percent = (share: number): string => `${formatScore(100 * share, 1)}%`;
const indent = (lines: string[]): string[] => lines.map((line) => `  ${line}`.trimEnd());
const tableLines = (...args: Parameters<typeof table>): string[] => table(...args).split('\n');
const more = (total: number, shown = SHOWN): string[] =>
  total > shown ? [`and ${counted(total - shown)} more, which --json lists`] : [];

export function renderAudit(audit: LocalAudit): string {
  const { benchmark, phase, tasks, corpus, warnings } = audit;
  const section = (title: string, lines: string[]): string[] =>
    lines.length > 0 ? [title, ...indent(lines)] : [];
  return [
    [`Leakage audit of ${benchmark}, phase ${phase}`],
    summary(audit),
    ...Object.entries(tasks).map(([name, task]) => section(name, details(task))),
    section('Corpus', corpus ? corpusLines(corpus) : []),
    section('Not checked', notChecked(audit)),
    renderProblems({ warnings: [...warnings, ...(corpus?.problems ?? [])] }),
  ]
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.map(printable).join('\n'))
    .join('\n\n');
}

function summary({ tasks, corpus }: LocalAudit): string[] {
  const header = ['Task', 'Examples', 'In train', 'Exact', 'In validation', 'Repeats'];
  const rows = Object.entries(tasks).map(([name, { fields, counts, contamination, flags }]) => {
    const hasText = fields.length > 0;
    const hasTrain = hasText && counts.trainRows !== null;
    const usual = flags.filter(({ reason }) => USUAL_REASONS.includes(reason));
    const cells = [
      counts.testRows,
      hasTrain && counts.duplicates,
      hasTrain && counts.exact,
      hasText && counts.validationRows !== null && counts.validationDuplicates,
      hasText && counts.repeats,
      ...(corpus ? [contamination?.counts.contaminated, contamination?.counts.overlap] : []),
      hasText && new Set(usual.map(({ id }) => id)).size,
    ];
    return [name, ...cells.map((cell) => (typeof cell === 'number' ? counted(cell) : '-'))];
  });
  const rest = [...(corpus ? ['Contaminated', 'Overlap'] : []), 'Flagged'];
  return [
    ...tableLines([[...header, ...rest], ...rows], (column) => column === 0),
    `Flagged: for any of the reasons ${USUAL_REASONS.join(', ')}. A dash: not checked.`,
  ];
}

function details(task: TaskAudit): string[] {
  const { counts } = task;
  return [
    ...matches('test', 'train', task.duplicates, counts.duplicates),
    ...matches('test', 'validation', task.validationDuplicates, counts.validationDuplicates),
    ...matches('validation', 'train', task.validationInTrain, counts.validationInTrain),
    ...matches('test', 'earlier test', task.repeats, counts.repeats),
    ...(counts.sharedFields > 0
      ? [`Test rows that share a field with train: ${counted(counts.sharedFields)}`]
      : []),
    ...(counts.conflicts > 0
      ? [`Test rows whose match has another label: ${counted(counts.conflicts)}`]
      : []),
    ...contaminationLines(task),
    ...timeLines(task),
    ...balanceLines(task),
    ...task.advice.map(({ message }) => `Advice: ${message}`),
  ];
}

function matches(split: string, other: string, list: Match[], total: number): string[] {
  if (total === 0) return [];
  const oneForEachRow = list.filter(({ id }, at) => id !== list[at - 1]?.id);
  const shown = oneForEachRow.slice(0, SHOWN).flatMap((match) => {
    const notes = [
      match.kind === 'near' ? `near, ${formatScore(match.similarity, 2)}` : match.kind,
      match.swapped && 'swapped',
      match.possible && 'short, so it may be chance',
      match.labelsConflict && 'labels conflict',
    ].filter(Boolean);
    const title = `${split} ${match.id} and ${other} ${match.otherId}: ${notes.join('; ')}`;
    return [title, ...indent(sideBySide(match))];
  });
  const title = `Rows of ${split} that match ${other} rows: ${counted(total)}`;
  return [title, ...indent([...shown, ...more(total)])];
}

function sideBySide({ text = [], otherText = [] }: Match): string[] {
  return text.flatMap((field, at) => {
    const [left, right] = [wrap(field), wrap(otherText[at] ?? '')];
    return Array.from(
      { length: Math.max(left.length, right.length) },
      (_, line) => `${(left[line] ?? '').padEnd(TEXT_WIDTH)} | ${right[line] ?? ''}`,
    );
  });
}

const WRAPPED_LINE = new RegExp(`\\S.{0,${TEXT_WIDTH - 1}}(?= |$)|\\S{${TEXT_WIDTH}}`, 'gu');

function wrap(text: string): string[] {
  const lines: string[] = printable(text.replace(/\s+/g, ' ')).match(WRAPPED_LINE) ?? [];
  return lines.length > SHOWN + 1 ? [...lines.slice(0, SHOWN), '…'] : lines;
}

function contaminationLines({ contamination }: TaskAudit): string[] {
  if (!contamination?.matches.length) return [];
  const { n, counts } = contamination;
  const rank = (reasons: string[]): number =>
    ['contaminated', 'overlap', 'possible'].indexOf(reasons[0]);
  const shown = [...contamination.matches]
    .sort((a, b) => rank(a.reasons) - rank(b.reasons))
    .slice(0, SHOWN)
    .map(({ id, reasons, share, file, line }) => {
      return `test ${id}: ${reasons[0]}, ${percent(share)} found, first at ${file}:${line}`;
    });
  return [
    `In the corpus: ${counted(counts.contaminated)} contaminated (70% of the 8-grams), ` +
      `${counted(counts.overlap)} with overlap (any ${n}-gram), ` +
      `${counted(counts.possible)} possible (found whole, but so short that it may be chance)`,
    ...indent([...shown, ...more(contamination.matches.length)]),
  ];
}

function timeLines({ time }: TaskAudit): string[] {
  if (!time) return [];
  const { later, earliestTest, latestTrain, undated } = time;
  return [
    `Time order: ${counted(later, 'training row')} later than the earliest test row, ` +
      `${earliestTest}. The latest is ${latestTrain}.` +
      (undated > 0 ? ` ${counted(undated, 'row')} without a time.` : ''),
  ];
}

function balanceLines({ balance }: TaskAudit): string[] {
  if (!balance) return [];
  const splits = (['test', 'train', 'validation'] as const).flatMap((name) => {
    const shares = balance[name];
    return shares ? [{ name, shares: new Map(Object.entries(shares)) }] : [];
  });
  const labels = [...new Set(splits.flatMap(({ shares }) => [...shares.keys()]))];
  const rows = labels
    .slice(0, SHOWN_CLASSES)
    .map((label) => [label, ...splits.map(({ shares }) => percent(shares.get(label) ?? 0))]);
  return [
    `Balance: the commonest class alone has an accuracy of ${formatScore(balance.majorityBaseline, 2)}`,
    ...indent([
      ...tableLines([['class', ...splits.map(({ name }) => name)], ...rows], (at) => at === 0),
      ...more(labels.length, SHOWN_CLASSES),
    ]),
  ];
}

function corpusLines({ files, bytes, lines, canary }: NonNullable<LocalAudit['corpus']>): string[] {
  const places = canary.places.slice(0, SHOWN).map(({ file, line }) => `${file}:${line}`);
  return [
    `${counted(files, 'file')}, ${counted(lines, 'line')}, ${size(bytes)}`,
    canary.found > 0
      ? `The canary is in ${counted(canary.found, 'line')}, first at ${places.join(', ')}`
      : 'The canary was not found, which does not show that the corpus is clean.',
  ];
}

function notChecked({ tasks, corpus }: LocalAudit): string[] {
  const entries = Object.entries(tasks);
  const gap = (what: string, why: string, lacks: (task: TaskAudit) => boolean): string[] => {
    const names = entries.filter(([, task]) => lacks(task)).map(([name]) => name);
    return names.length > 0 ? [`${what} of ${names.join(', ')}: ${why}`] : [];
  };
  return [
    ...gap(
      'Duplicates and contamination',
      'no text. Give `columns.text` or `inputs`.',
      ({ fields }) => fields.length === 0,
    ),
    ...gap('Training data', 'no `train` file.', ({ counts }) => counts.trainRows === null),
    ...gap(
      'Time order',
      'it needs `columns.time`, with times in test and train.',
      ({ time }) => !time,
    ),
    ...entries.flatMap(([name, { contamination }]) => {
      const count = contamination?.counts.tooShort;
      return count
        ? [`Contamination of ${counted(count, 'example')} of ${name}: no field of 3 words.`]
        : [];
    }),
    ...(corpus ? [] : ['Contamination: no --corpus was given.']),
    'Paraphrases and translations: no check here can see them.',
  ];
}
