/** Keys of a result that `feedback: rounded` withholds. */
const DETAILS = ['seeds', 'sd', 'breakdown', 'slices', 'sliceScore'];

/** The paths in a reply that hold a number with more than one decimal, or a detail of a result. */
export function beyondRounding(value: unknown, path = ''): string[] {
  if (typeof value === 'number') return value === Number(value.toFixed(1)) ? [] : [path];
  if (typeof value !== 'object' || value === null) return [];
  const isResult = 'median' in value || 'score' in value;
  return Object.entries(value).flatMap(([key, inner]) =>
    isResult && DETAILS.includes(key) && inner !== undefined
      ? `${path}.${key}`
      : beyondRounding(inner, `${path}.${key}`),
  );
}
