/** The chance of a chi-squared statistic at least this large, for whole degrees of freedom. */
export function chiSquaredTail(statistic: number, freedom: number): number {
  if (freedom < 1 || statistic <= 0) return 1;
  // This is Q(a, x), and 1 − Q(a, x) = Σ x^(a+n) e^−x / Γ(a+n+1) over n ≥ 0.
  const [a, x] = [freedom / 2, statistic / 2];
  let logGamma = freedom % 2 ? Math.log(Math.PI) / 2 : 0;
  for (let factor = a - 1; factor > 0; factor--) logGamma += Math.log(factor);
  const scale = Math.exp(a * Math.log(x) - x - logGamma);
  if (x < a + 1) {
    let sum = 0;
    for (let n = 1, term = 1 / a; term > sum * 1e-16; term *= x / (a + n++)) sum += term;
    return 1 - scale * sum;
  }
  // Far out, Legendre's continued fraction keeps the digits that the subtraction would lose.
  let fraction = 0;
  for (let n = 200 + Math.ceil(a); n > 0; n--) {
    fraction = (n * (a - n)) / (x + 2 * n + 1 - a + fraction);
  }
  return scale / (x + 1 - a + fraction);
}

/** The tail of Kolmogorov's distribution: 2 Σ (−1)^(k−1) exp(−2 k² x²) over k ≥ 1. */
export function kolmogorovTail(x: number): number {
  if (x < 0.1) return 1;
  let sum = 0;
  for (let k = 1; k <= 60; k++) sum += (k % 2 ? 2 : -2) * Math.exp(-2 * (k * x) ** 2);
  return Math.min(1, sum);
}
