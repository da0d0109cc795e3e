export { type Conll, type ConllOptions, type ConllRow, readConll } from './read-conll.js';
