export type * from './data.js';
export { documentSize } from './document-size.js';
