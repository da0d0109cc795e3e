import { z } from 'zod';
import { checksSchema } from '../../platform/http/schemas.js';

export const DEPENDENCIES = ['database', 'queue', 'blobs'] as const;
export type Dependency = (typeof DEPENDENCIES)[number];

export const healthSchema = z.object({ status: z.literal('ok') }).meta({ id: 'Health' });
export type Health = z.infer<typeof healthSchema>;

export const readinessSchema = z
  .object({
    status: z.enum(['ok', 'degraded']).describe('Degraded if something not needed is down.'),
    checks: checksSchema,
  })
  .meta({ id: 'Readiness' });
export type Readiness = z.infer<typeof readinessSchema>;

const name = `(${DEPENDENCIES.join('|')})`;

export const readinessQuery = z.object({
  need: z
    .string()
    .regex(new RegExp(`^${name}(,${name})*$`), `must list some of ${DEPENDENCIES.join(',')}`)
    .optional()
    .describe('The dependencies whose failure gives a 503, with commas between. By default all.'),
});
export type ReadinessQuery = z.infer<typeof readinessQuery>;
