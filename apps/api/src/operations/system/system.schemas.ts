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
        waitingForSandbox: z
          .int()
          .describe('Those of the queued whose program no live worker can run.'),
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
        environments: z
          .array(z.string())
          .describe(
            'The environments and images in which it runs programs. Empty if it runs none.',
          ),
        sandboxProblem: z.string().nullable().describe('What keeps it from running programs.'),
      }),
    ),
  })
  .meta({ id: 'SystemHealth' });
export type SystemHealth = z.infer<typeof systemHealthSchema>;
