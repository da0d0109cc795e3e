import type { Source } from '../source.js';

/** One path that the researcher named, or one uploaded file, opened. */
export interface Bundle {
  name: string;
  members: Source[];
}
