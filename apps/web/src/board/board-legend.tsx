import type { Schemas } from '@holdout/client';
import type { ReactNode } from 'react';
import { counted, gap, hasInterval } from '../ui/format.js';
import { rankedScore } from './ranked-score.js';

interface Props {
  board: Schemas['Leaderboard'];
  ending: string;
}

/** How to read the table. `ending` is what the page has to add. */
export function BoardLegend({ board, ending }: Props): ReactNode {
  const { total, entries, resolution, direction, version, sort, slice } = board;
  const stored = sort.startsWith('task:') ? sort.slice(5) : `the ${sort} over seeds`;
  const measured = entries.filter((entry) => hasInterval(rankedScore(entry)));
  const sentences = [
    `${counted(total, 'entry', 'entries')} on version ${version} of the test set, ranked by ${slice ? `the median on the slice ${slice.column}: ${slice.value} of ${slice.task} (${counted(slice.examples, 'example')})` : stored}; ${direction} is better.`,
    sort === 'mean' && board.columns.length > 2 && 'The columns after the mean have means too.',
    (measured.length > 0 || entries.some(({ rankRange }) => rankRange)) &&
      'A range is the best and worst rank that the luck of test set and seeds allows.',
    resolution?.detectableGap &&
      `Gaps between leaders below about ${gap(resolution.detectableGap, board.precision)} cannot be told from luck.`,
    !resolution?.saturated &&
      resolution?.topUnresolved &&
      'The first and fifth teams cannot be told apart.',
    !resolution?.saturated &&
      resolution?.nearCeiling &&
      'The leader’s interval reaches the ceiling.',
    measured.some((entry) => !entry.score.seedVarianceIncluded) &&
      'The interval of an entry with one run leaves out the variance between seeds.',
    entries.some((entry) => Object.values(entry.tasks).some((task) => task.selfReported)) &&
      'Language-modelling scores are self-reported.',
    ending,
  ];
  return <p className="legend">{sentences.filter(Boolean).join(' ')}</p>;
}
