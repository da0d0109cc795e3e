import type { Schemas } from '@holdout/client';
import { describeDetectableGap } from '@holdout/formats/tables';
import type { ReactNode } from 'react';
import { counted, hasInterval } from '../ui/format.js';
import { rankedBy, rankedScore } from './ranked-score.js';

interface Props {
  board: Schemas['Leaderboard'];
  ending: string;
}

/** How to read the table. `ending` is what the page has to add. */
export function BoardLegend({ board, ending }: Props): ReactNode {
  const { total, entries, resolution, direction, version, sort, slice } = board;
  const measured = entries.map((entry) => rankedScore(board, entry)).filter(hasInterval);
  const gaps = describeDetectableGap(board);
  const sentences = [
    `${counted(total, 'entry', 'entries')} on version ${version} of the test set, ranked by ${rankedBy(board)}${slice ? ` (${counted(slice.examples, 'example')})` : ''}; ${direction} is better.`,
    sort === 'mean' && board.columns.length > 2 && 'The columns after the mean have means too.',
    (measured.length > 0 || entries.some(({ rankRange }) => rankRange)) &&
      'A range is the best and worst rank that the luck of test set and seeds allows.',
    gaps && `${gaps} cannot be told from luck among the leaders.`,
    !resolution?.saturated &&
      resolution?.topUnresolved &&
      'The first and fifth teams cannot be told apart.',
    !resolution?.saturated &&
      resolution?.nearCeiling &&
      'The leader’s interval reaches the ceiling.',
    measured.some((score) => !score.seedVarianceIncluded) &&
      'The interval of an entry with one run leaves out the variance between seeds.',
    entries.some((entry) => Object.values(entry.tasks).some((task) => task.selfReported)) &&
      'Language-modelling scores are self-reported.',
    ending,
  ];
  return <p className="legend">{sentences.filter(Boolean).join(' ')}</p>;
}
