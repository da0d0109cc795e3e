import { FEEDBACKS } from '@holdout/rules';
import { z } from 'zod';
import { bundleId } from '../imports/bundles.schemas.js';
import { FILE_USES } from './file-uses.js';

const text = z.string('is required').describe('The text of benchmark.yaml.');

export const presetListSchema = z
  .object({
    presets: z.array(z.object({ id: z.string(), title: z.string(), definition: text })),
    blank: z.string().describe('A definition to start from that uses no preset.'),
    policies: z.array(
      z.object({
        feedback: z.enum(FEEDBACKS),
        seals: z.boolean().describe('It takes `reveal`.'),
        isSplit: z.boolean().describe('It takes `reveal.every`.'),
      }),
    ),
  })
  .meta({ id: 'PresetList' });
export type PresetList = z.infer<typeof presetListSchema>;

export const definitionSourceSchema = z
  .strictObject({
    definition: text,
    revision: z
      .int()
      .optional()
      .describe('In a reply: what a push of an edited text gives as `basedOn`.'),
  })
  .meta({ id: 'DefinitionSource' });
export type DefinitionSource = z.infer<typeof definitionSourceSchema>;

export const checkQuery = z.object({ bundle: bundleId });
export type CheckQuery = z.infer<typeof checkQuery>;

export const definitionCheckSchema = z
  .object({
    slug: z.string(),
    title: z.string(),
    files: z.array(
      z.object({
        path: z.string().describe('The file name to send it under.'),
        role: z
          .enum(['gold', 'download', 'page', 'program', 'audit'])
          .describe(
            'A `program` file is a scoring program or its sample. Only a leakage audit reads an `audit` file.',
          ),
        uses: z.array(z.enum(FILE_USES)).describe('Every use that the definition makes of it.'),
        held: z.boolean().describe('A push with `keepFiles` may leave it out. For organisers.'),
        bundled: z.boolean().describe('A push with the same `bundle` may leave it out.'),
      }),
    ),
  })
  .meta({ id: 'DefinitionCheck' });
export type DefinitionCheck = z.infer<typeof definitionCheckSchema>;
