import { z } from 'zod';
import {
  instant,
  oneLine,
  pageQuery,
  personSchema,
  searchText,
} from '../../platform/http/schemas.js';

export const benchmarkLogQuery = pageQuery.extend({
  search: searchText('an action, a benchmark, a name, an address that you may see, or a detail'),
  action: oneLine(100).optional().describe("One of the reply's `actions`."),
  person: z.guid("must be a user's id").optional().describe('Who did it, or to whom it was done.'),
  since: instant.optional().describe('At this time or later.'),
  before: instant.optional(),
});

export const siteLogQuery = benchmarkLogQuery.extend({
  benchmark: oneLine(100).optional().describe('A slug, even of a benchmark that was purged.'),
});
export type LogQuery = z.infer<typeof siteLogQuery>;

const eventSchema = z.object({
  id: z.int(),
  at: z.iso.datetime(),
  action: z.string(),
  actor: personSchema.nullable().describe("Null for the server's clock and command line."),
  user: personSchema.nullable().describe('Whom it was done to.'),
  benchmark: z.string().nullable(),
  details: z
    .record(z.string(), z.unknown())
    .describe(
      'Beside the id `team`, `into` or `submission` stands its name, as `teamName` and so on.',
    ),
});

export const auditLogSchema = z
  .object({
    total: z.int(),
    events: z.array(eventSchema),
    actions: z.array(z.string()).describe('Every action in this log, whatever the filters.'),
  })
  .meta({ id: 'AuditLog' });
export type AuditLog = z.infer<typeof auditLogSchema>;
