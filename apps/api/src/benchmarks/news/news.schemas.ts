import { NEWS_TYPES } from '@holdout/rules';
import { z } from 'zod';
import { longText, oneLine } from '../../platform/http/schemas.js';

export const announcementSchema = z
  .strictObject({
    title: oneLine(200),
    text: longText(20_000).min(1, 'may not be empty').describe('Markdown.'),
  })
  .meta({ id: 'Announcement' });
export type Announcement = z.infer<typeof announcementSchema>;

export const correctionSchema = announcementSchema
  .partial()
  .refine(({ title, text }) => title ?? text, 'give a title, a text or both');
export type Correction = z.infer<typeof correctionSchema>;

export const newsItemSchema = z
  .object({
    id: z.uuid(),
    type: z.enum(NEWS_TYPES).describe('All but an `announcement` post by themselves.'),
    at: z.iso.datetime(),
    editedAt: z.iso.datetime().nullable(),
    phase: z.string().nullable(),
    title: z.string().describe('Plain text.'),
    text: z.string().describe("Plain text, but an announcement's is Markdown."),
  })
  .meta({ id: 'NewsItem' });
export type NewsItem = z.infer<typeof newsItemSchema>;

export const postedSchema = newsItemSchema
  .extend({
    recipients: z
      .int()
      .nullable()
      .describe('How many get it by mail. Null if the site sends none.'),
  })
  .meta({ id: 'PostedAnnouncement' });
export type Posted = z.infer<typeof postedSchema>;

export const newsListSchema = z
  .object({ total: z.int(), news: z.array(newsItemSchema).describe('The newest first.') })
  .meta({ id: 'NewsList' });
export type NewsList = z.infer<typeof newsListSchema>;
