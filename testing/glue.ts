/** Each GLUE task's gold file in the reference data's `glue/dev`. */
export const GLUE_DEV_FILES: Record<string, string> = {
  CoLA: 'CoLA.tsv',
  'SST-2': 'SST-2.tsv',
  MRPC: 'MRPC.tsv',
  'STS-B': 'STS-B.tsv',
  QQP: 'QQP.standin.tsv.gz',
  'MNLI-m': 'MNLI-m.tsv.gz',
  'MNLI-mm': 'MNLI-mm.standin.tsv',
  QNLI: 'QNLI.tsv.gz',
  RTE: 'RTE.tsv',
  WNLI: 'WNLI.tsv',
};
