import { counted, InputError } from '@holdout/formats';
import type { TextRequest, TextRow } from '../../model/index.js';
import { idLookup } from '../ids.js';

export const otherGold = (file: string): InputError =>
  new InputError({
    code: 'other-gold',
    file,
    message: 'This is not the file that the test set was made from. Push the benchmark again.',
  });

/** A gold file's rows in the manifest's order. */
export function inManifestOrder(rows: TextRow[], request: TextRequest): TextRow[] {
  const { manifest, source } = request;
  if (rows.length !== manifest.size) throw otherGold(source.name);
  if (rows[0].id === undefined) return rows;
  const { placed, missing } = byId(rows, request);
  if (missing > 0) throw otherGold(source.name);
  return placed;
}

/**
 * Puts the rows of `inputs` in the manifest's order. With ids, the file may have extra rows. Without
 * ids, its rows must follow the gold file's, as predictions do.
 */
export function joinInputs(
  rows: TextRow[],
  file: string,
  request: TextRequest,
  goldHasIds: boolean,
): TextRow[] {
  const { manifest, fileRows, warnings } = request;
  const { name, size } = manifest;
  const refuse = (cause: string): never => {
    const message = `${cause} Check that \`inputs\` and \`gold\` are of the same split.`;
    throw new InputError({ code: 'unaligned-inputs', file, message });
  };
  const hasIds = rows.at(0)?.id !== undefined;
  // Extra rows need real ids: any longer file has the positions 0, 1, 2 and so on.
  if (rows.length !== size && !(hasIds && manifest.ids)) {
    refuse(`This file has ${counted(rows.length, 'row')}, but ${name} has ${counted(size)}.`);
  }
  if (hasIds) {
    const { placed, missing, repeated } = byId(rows, request);
    if (missing + repeated === 0) {
      if (!goldHasIds && placed.some((row, at) => row !== rows[at])) {
        const message =
          "The gold file has no ids, so this file's were taken for positions in it, from 0. " +
          'If the two are in the same order, give the gold file these ids too.';
        warnings.push({ code: 'joined-by-position', file, message });
      }
      return placed;
    }
    if (goldHasIds) {
      refuse(
        missing > 0
          ? `This file lacks ${counted(missing)} of ${name}'s ${counted(size, 'id')}.`
          : `This file repeats an id in ${counted(repeated, 'row')}.`,
      );
    }
  }
  if (hasIds || manifest.ids) {
    const message = `${hasIds ? 'The gold file' : 'This file'} has no ids, so the two were joined row by row. Check that they are in the same order.`;
    warnings.push({ code: 'joined-by-position', file, message });
  }
  return fileRows ? fileRows.map((row) => rows[row]) : rows;
}

function byId(
  rows: TextRow[],
  { manifest }: TextRequest,
): { placed: TextRow[]; missing: number; repeated: number } {
  const placeOf = idLookup(manifest);
  const placed = new Array<TextRow>(manifest.size);
  let missing = manifest.size;
  let repeated = 0;
  for (const row of rows) {
    const place = placeOf(row.id ?? '');
    if (place < 0) continue;
    if (place in placed) repeated++;
    else missing--;
    placed[place] = row;
  }
  return { placed, missing, repeated };
}
