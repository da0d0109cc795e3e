/** Student's t distribution, for any positive degrees of freedom. */

/** Caches critical values by degrees of freedom, since a board's entries need the same few. */
const AT_95_PERCENT = new Map<number, number>();

/** The t that |T| exceeds with probability `alpha`. */
export function criticalValue(alpha: number, freedom: number): number {
  if (alpha !== 0.05 || !Number.isInteger(freedom)) return solve(alpha, freedom);
  const value = AT_95_PERCENT.get(freedom) ?? solve(alpha, freedom);
  AT_95_PERCENT.set(freedom, value);
  return value;
}

/** Newton's method on log P(|T| > t) against log t. That is concave, so any start converges. */
function solve(alpha: number, freedom: number): number {
  const a = freedom / 2;
  const logBeta = logGamma(a) + logGamma(0.5) - logGamma(a + 0.5);
  let t = 2;
  for (let round = 0; round < 100; round++) {
    // The tail is the incomplete beta function I(x; a, 1/2), and `front` is t times the density.
    const x = freedom / (freedom + t * t);
    const y = (t * t) / (freedom + t * t);
    const logFront = a * Math.log(x) + Math.log(y) / 2 - logBeta;
    const logTail =
      x < (a + 1) / (a + 2.5)
        ? logFront + Math.log(betaFraction(x, a, 0.5) / a)
        : Math.log1p(-2 * Math.exp(logFront) * betaFraction(y, 0.5, a));
    const step = ((logTail - Math.log(alpha)) * Math.exp(logTail - logFront)) / 2;
    t *= Math.exp(step);
    if (Math.abs(step) < 1e-9) break;
  }
  return t;
}

/** The continued fraction of the incomplete beta function (DLMF 8.17.22), by Lentz's method. */
function betaFraction(x: number, a: number, b: number): number {
  let fraction = 1;
  let numerators = 1;
  let denominators = 0;
  for (let k = 1; k < 2000; k++) {
    const m = k >> 1;
    const top = k % 2 === 0 ? m * (b - m) : -(a + m) * (a + b + m);
    const term = (top * x) / ((a + k - 1) * (a + k));
    denominators = 1 / (1 + term * denominators);
    numerators = 1 + term / numerators;
    const change = numerators * denominators;
    fraction *= change;
    if (Math.abs(change - 1) < 1e-15) break;
  }
  return 1 / fraction;
}

/** Stirling's series, once Γ(x + 1) = x Γ(x) has carried x to where it is accurate. */
function logGamma(x: number): number {
  if (x < 20) return logGamma(x + 1) - Math.log(x);
  const series = 1 / (12 * x) - 1 / (360 * x ** 3) + 1 / (1260 * x ** 5) - 1 / (1680 * x ** 7);
  return (x - 0.5) * Math.log(x) - x + Math.log(2 * Math.PI) / 2 + series;
}
