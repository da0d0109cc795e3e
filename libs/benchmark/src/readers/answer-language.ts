import { ANSWER_LANGUAGES } from '@holdout/metrics';
import * as z from 'zod';

const error = `This must be one of ${ANSWER_LANGUAGES.join(', ')}. For a language that is not listed, use any.`;

/** The option `language` of a task whose answers are compared by their words. */
export const LANGUAGE = z.enum(ANSWER_LANGUAGES, { error }).optional();
