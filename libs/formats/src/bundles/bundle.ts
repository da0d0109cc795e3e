import type { Source } from '../source.js';

/** One path that the researcher named, or one uploaded file, opened. */
export interface Bundle {
  name: string;
  /**
   * Named from the bundle's root, as in `seed-1.zip/CoLA.tsv`, and gunzipped when read.
   * A plain file is its bundle's only member, and has the bundle's name.
   */
  members: Source[];
}
