import { z } from 'zod';
import { personSchema } from '../../platform/http/schemas.js';

export const organiserListSchema = z
  .object({ organisers: z.array(personSchema) })
  .meta({ id: 'OrganiserList' });
export type OrganiserList = z.infer<typeof organiserListSchema>;

export const participantListSchema = z
  .object({ participants: z.array(personSchema) })
  .meta({ id: 'ParticipantList' });
export type ParticipantList = z.infer<typeof participantListSchema>;
