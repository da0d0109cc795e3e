import { JOB_KINDS } from '@holdout/backend';
import { z } from 'zod';

const reachable = z.enum(['ok', 'down']);

export const systemHealthSchema = z
  .object({
    database: reachable,
    queue: reachable,
    jobs: z.array(
      z.object({
        kind: z.enum(JOB_KINDS),
        queued: z.int(),
        running: z.int(),
        failedLastDay: z.int().describe("Through the server's fault. Rejected ones do not count."),
        oldestQueuedAt: z.iso.datetime().nullable(),
      }),
    ),
    workers: z.array(
      z.object({
        id: z.uuid(),
        host: z.string(),
        pid: z.int(),
        startedAt: z.iso.datetime(),
        seenAt: z.iso.datetime().describe('A live worker renews it every five seconds.'),
        concurrency: z.int(),
      }),
    ),
  })
  .meta({ id: 'SystemHealth' });
export type SystemHealth = z.infer<typeof systemHealthSchema>;
