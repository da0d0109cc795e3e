/** Each figure of a scikit-learn case: its name there, the metric that gives it, and its value. */
export function figuresOf(expected: Record<string, any>): [string, any, any][] {
  const { topK = {}, ...others } = expected;
  return [
    ...Object.entries(others).map(([name, value]): [string, any, any] => [
      name,
      METRICS[name],
      value,
    ]),
    ...Object.entries(topK).map(([k, value]): [string, any, any] => [
      `top${k}`,
      { id: 'top-k', k: Number(k) },
      value,
    ]),
  ];
}

const METRICS: Record<string, object> = {
  accuracy: { id: 'accuracy' },
  rocAuc: { id: 'roc-auc' },
  rocAucOvrMacro: { id: 'roc-auc' },
  rocAucOvrWeighted: { id: 'roc-auc', average: 'weighted' },
  averagePrecision: { id: 'average-precision' },
  averagePrecisionMacro: { id: 'average-precision' },
  logLoss: { id: 'log-loss' },
  brier: { id: 'brier' },
  ecePositive10: { id: 'ece', of: 'positive', bins: 10 },
  eceTop10: { id: 'ece', bins: 10 },
  eceTop15: { id: 'ece' },
  balancedAccuracy: { id: 'balanced-accuracy' },
  kappa: { id: 'kappa' },
  kappaLinear: { id: 'kappa', weights: 'linear' },
  kappaQuadratic: { id: 'kappa', weights: 'quadratic' },
};
