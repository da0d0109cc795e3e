import { InitialSchema } from './1798170553237-initial-schema.js';

/** In order. A migration that has been released is never edited. */
export const MIGRATIONS = [InitialSchema];
