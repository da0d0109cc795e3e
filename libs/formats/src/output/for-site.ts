// What the web site shares with the exports. Nothing that this imports may need Node.
export { describeSides, entryNames, sideNames, toldApart } from './entry-names.js';
export { describeDetectableGap, leadScore, rankedFirst, sortOf } from './ranked-column.js';
export { latexText } from './latex/text.js';
export { intervalIn, scoreIn } from './score-table.js';
export { countsReveals } from './reveals.js';
export * from './people.js';
export { shownDetails } from './event-details.js';
