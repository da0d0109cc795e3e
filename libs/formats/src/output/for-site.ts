// What the web site shares with the exports. Nothing that this imports may need Node.
export { latexText } from './latex/text.js';
export { intervalIn, scoreIn } from './score-table.js';
export { countsReveals } from './reveals.js';
