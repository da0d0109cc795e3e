import type { FileMetaData } from 'hyparquet';
import * as z from 'zod';
import type { Column } from './columnar.js';

const pandasNote = z.object({
  index_columns: z.tuple([
    z.object({
      kind: z.literal('range'),
      name: z.string().nullable(),
      start: z.int(),
      step: z.int(),
    }),
  ]),
});
const huggingFaceNote = z.object({
  info: z.object({ features: z.record(z.string(), z.unknown()) }),
});
const classLabel = z.object({ _type: z.literal('ClassLabel'), names: z.array(z.string()) });
/** Tags and sets of labels. `datasets` has written a list as `Sequence`, `List` and an array of one. */
const classLabels = z.union([
  classLabel,
  z.object({ feature: classLabel }).transform(({ feature }) => feature),
  z.tuple([classLabel]).transform(([feature]) => feature),
]);

/** pandas keeps an evenly spaced index in the footer alone. Those may be the ids, even reversed. */
export function rangeIndex(metadata: FileMetaData): Column[] {
  const range = pandasNote.safeParse(note(metadata, 'pandas')).data?.index_columns[0];
  if (!range) return [];
  const { name, start, step } = range;
  if (name === null && start === 0 && step === 1) return [];
  const length = Number(metadata.num_rows);
  return [{ name: name ?? '', values: Array.from({ length }, (_, row) => start + row * step) }];
}

/** What Hugging Face's `datasets` says that each column's class numbers stand for. */
export function classNames(metadata: FileMetaData): Map<string, string[]> {
  const features = huggingFaceNote.safeParse(note(metadata, 'huggingface')).data?.info.features;
  return new Map(
    Object.entries(features ?? {}).flatMap(([column, feature]) => {
      const names = classLabels.safeParse(feature).data?.names;
      return names ? [[column, names] as const] : [];
    }),
  );
}

/** Reads JSON from the footer's metadata. It is optional, so invalid JSON is ignored. */
function note({ key_value_metadata: notes }: FileMetaData, writer: string): unknown {
  try {
    return JSON.parse(notes?.find(({ key }) => key === writer)?.value ?? 'null');
  } catch {
    return null;
  }
}
