export type { Example, Split, TaskExamples } from '@holdout/formats';
