import { z } from 'zod';

const text = z.string('is required').describe('The text of benchmark.yaml.');

export const presetListSchema = z
  .object({
    presets: z.array(z.object({ id: z.string(), title: z.string(), definition: text })),
    blank: z.string().describe('A definition to start from that uses no preset.'),
  })
  .meta({ id: 'PresetList' });
export type PresetList = z.infer<typeof presetListSchema>;

export const definitionSourceSchema = z
  .strictObject({ definition: text })
  .meta({ id: 'DefinitionSource' });
export type DefinitionSource = z.infer<typeof definitionSourceSchema>;

export const definitionCheckSchema = z
  .object({
    slug: z.string(),
    title: z.string(),
    files: z.array(
      z.object({
        path: z.string().describe('The file name to send it under.'),
        role: z
          .enum(['gold', 'download', 'audit'])
          .describe('Only a leakage audit reads an `audit` file.'),
        held: z.boolean().describe('A push with `keepFiles` may leave it out. For organisers.'),
      }),
    ),
  })
  .meta({ id: 'DefinitionCheck' });
export type DefinitionCheck = z.infer<typeof definitionCheckSchema>;
