interface GlueSuite {
  metrics: Record<string, string[]>;
  mnliOnce: boolean;
}

const accuracy = ['accuracy'];

const dev = {
  'MNLI-m': accuracy,
  'MNLI-mm': accuracy,
  QQP: accuracy,
  QNLI: accuracy,
  'SST-2': accuracy,
  CoLA: ['mcc'],
  RTE: accuracy,
  MRPC: accuracy,
  'STS-B': ['spearman'],
};

const official = {
  ...dev,
  QQP: ['accuracy', 'f1'],
  MRPC: ['accuracy', 'f1'],
  'STS-B': ['pearson', 'spearman'],
  WNLI: accuracy,
};

export const GLUE_SUITES: Record<string, GlueSuite> = {
  'glue-dev-8': { metrics: dev, mnliOnce: true },
  'glue-dev-9col': { metrics: dev, mnliOnce: false },
  'glue-official': { metrics: official, mnliOnce: true },
};

export const glueSuite = (
  { metrics, mnliOnce }: GlueSuite,
  seedsOf: (task: string, ids: string[], position: number) => number[],
) =>
  Object.entries(metrics).map(([task, ids], position) => ({
    seeds: seedsOf(task, ids, position),
    countsAs: mnliOnce && task.startsWith('MNLI') ? 'MNLI' : undefined,
  }));
