import { z } from 'zod';
import { teamSchema } from '../../platform/http/schemas.js';
import { userSchema } from '../users/users.schemas.js';

const benchmark = z.object({ slug: z.string(), title: z.string() });

export const viewerSchema = z
  .object({
    user: userSchema.nullable().describe('Null for a visitor.'),
    organises: z.array(benchmark).describe('By a role. An admin may organise any other too.'),
    takesPartIn: z.array(benchmark.extend({ team: teamSchema })),
  })
  .meta({ id: 'Viewer' });
export type Viewer = z.infer<typeof viewerSchema>;
