import type { Schemas } from '@holdout/client';
import { counted, printable } from '@holdout/formats';
import { renderProblems } from './problems.js';
import { table } from './table.js';

/** The counts of a site's audit. Its matches are on the organiser's pages. */
export function renderLeakage(leakage: Schemas['Leakage']): string {
  const { phase, version, status, tasks, scans, flagged, published } = leakage;
  const rows = tasks.map(({ name, fields, counts }) => {
    const inTrain = [counts.duplicates, counts.exact].map((rows) =>
      counts.trainRows === null ? '-' : counted(rows),
    );
    const inValidation =
      counts.validationRows === null ? '-' : counted(counts.validationDuplicates);
    return [
      name,
      counted(counts.testRows),
      ...inTrain,
      inValidation,
      fields.length > 0 ? counted(counts.repeats) : '-',
    ];
  });
  const header = ['Task', 'Examples', 'In train', 'Exact', 'In validation', 'Repeats'];
  const notes = [
    ...tasks.flatMap(({ name, time, advice }) =>
      [
        ...(time?.later
          ? [`Training rows later than the earliest test row: ${counted(time.later)}.`]
          : []),
        ...advice.map(({ message }) => message),
      ].map((note) => `${name}: ${note}`),
    ),
    ...scans.map(({ corpus, canaryFound, tasks: scanned }) => {
      const likely = scanned.reduce((sum, { contaminated }) => sum + contaminated, 0);
      return `${corpus}: ${counted(likely, 'example')} likely contaminated, canary ${canaryFound ? 'found' : 'not found'}.`;
    }),
    `Flagged for the usual reasons: ${counted(flagged)}. The counts are ${published ? 'public' : 'not public'}.`,
  ];
  return [
    `Phase ${phase}, version ${version}: ${status === 'none' ? 'not audited. Add --run.' : `${status}.`}`,
    ...(rows.length > 0 ? [table([header, ...rows], (at) => at === 0)] : []),
    ...renderProblems(leakage),
    ...notes.map(printable),
  ].join('\n');
}
