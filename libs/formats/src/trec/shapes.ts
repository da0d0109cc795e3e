/** What a column's numbers show of whether they are ranks or scores. */

/** Of one query's numbers, in the file's order. */
export interface Shape {
  length: number;
  /** Whether none has a fraction. */
  isWhole: boolean;
  /** Whether they are the numbers from 0 or from 1, in any order. */
  isCounting: boolean;
  /** The way that every step goes: up (1), down (-1) or nowhere (0). NaN if the steps differ. */
  direction: number;
}

export function shapeOf(values: number[]): Shape {
  const isWhole = !values.some((value) => Math.abs(value % 1) > 0);
  const isCounting =
    isWhole &&
    Float64Array.from(values)
      .sort()
      .every((rank, at, sorted) => rank === sorted[0] + at && (at > 0 || rank === 0 || rank === 1));
  const step = Math.sign(values[1] - values[0]);
  const isSteady = values.every(
    (value, at) => at === 0 || Math.sign(value - values[at - 1]) === step,
  );
  return { length: values.length, isWhole, isCounting, direction: isSteady ? step : NaN };
}

/** Whether each list has the numbers from 0 or from 1. Those that count down everywhere are scores. */
export const areRanks = (shapes: Shape[]): boolean =>
  shapes.every(({ isCounting }) => isCounting) && !allRun(shapes, -1);

/** Whether every list goes in this direction from first to last. */
export function allRun(shapes: Shape[], direction: number): boolean {
  const longer = shapes.filter(({ length }) => length > 1);
  return longer.length > 0 && longer.every((shape) => shape.direction === direction);
}
