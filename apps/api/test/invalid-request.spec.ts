import { z } from 'zod';
import { invalidRequest } from '../src/platform/http/api-error.js';

it.each<[string, z.ZodType, unknown]>([
  ['is required', z.string(), undefined],
  ['must be a whole number', z.int(), 1.5],
  ['may not be empty', z.string().min(1), ''],
  ['must have at least 10 characters', z.string().min(10), 'short'],
  ['may have at most 2 items', z.array(z.int()).max(2), [1, 2, 3]],
  ['must be above 0', z.number().positive(), 0],
  ['must be at most 9', z.number().max(9), 10],
  ['must be one of a, b', z.enum(['a', 'b']), 'c'],
  ['is not a valid UUID', z.uuid(), 'x'],
  ['is not in the right form', z.string().regex(/^a/), 'b'],
  ['is as the schema says', z.string().min(1, 'is as the schema says'), ''],
])('says that a value %s', (message, schema, size) => {
  const { error } = z.object({ size: schema }).safeParse({ size });
  const refusal = invalidRequest(error!.issues);
  expect([refusal.code, refusal.message, refusal.extensions.fields]).toEqual([
    'invalid-request',
    `size: ${message}`,
    [{ name: 'size', message }],
  ]);
});
