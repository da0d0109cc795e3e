import { z } from 'zod';

export const ownSettingsSchema = z.strictObject({ newsByMail: z.boolean('must be true or false') });
export type OwnSettings = z.infer<typeof ownSettingsSchema>;

export const unsubscribeQuery = z.object({
  key: z.string('is required').max(200).describe('From the link in a mail.'),
});
export type UnsubscribeQuery = z.infer<typeof unsubscribeQuery>;
