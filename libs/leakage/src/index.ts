export { type AuditOptions, auditTask } from './audit-task.js';
export type * from './examples.js';
export * from './report.js';
export * from './contamination/scan.js';
export * from './kept-report.js';
