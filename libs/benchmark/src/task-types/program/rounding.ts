/** The finest decimal place that any of these numbers uses: 0.01 for 0.25, and 1 for whole numbers. */
export function lastPlace(values: number[]): number {
  const exponents = values.map((value) => {
    const [digits, exponent] = Math.abs(value).toExponential().split('e');
    return Number(exponent) - Math.max(0, digits.length - 2);
  });
  return 10 ** Math.min(0, ...exponents);
}
