import { counted } from '../problems/wording.js';

type Slice = Record<'task' | 'column' | 'value', string>;

/** A slice's name in the title of a column or row. */
export const sliceTitle = ({ task, column, value }: Slice): string => `${task}:${column}=${value}`;

/** A slice's name in a sentence. */
export const describeSlice = (slice: Slice & { examples: number }): string =>
  `the slice ${slice.column}=${slice.value} of ${slice.task} (${counted(slice.examples, 'example')})`;

type ByColumnAndValue<Leaf> = Record<string, Record<string, Leaf>>;

/** What is keyed by task, column and value, as a list. */
export const listSlices = <Leaf extends object>(
  byTask: [task: string, slices: ByColumnAndValue<Leaf> | undefined][],
): (Slice & Leaf)[] =>
  byTask.flatMap(([task, slices = {}]) =>
    Object.entries(slices).flatMap(([column, values]) =>
      Object.entries(values).map(([value, leaf]) => ({ task, column, value, ...leaf })),
    ),
  );

/** The slices of a result, as a list. */
export const slicesOf = <Leaf extends object>({
  tasks,
}: {
  tasks: Record<string, { slices?: ByColumnAndValue<Leaf> }>;
}): (Slice & Leaf)[] =>
  listSlices(Object.entries(tasks).map(([task, { slices }]) => [task, slices]));
