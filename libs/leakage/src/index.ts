export { type AuditOptions, auditTask } from './audit-task.js';
export type { Example, Split, TaskExamples } from '@holdout/formats';
export * from './report.js';
export * from './contamination/scan.js';
export * from './kept-report.js';
