import { InitialSchema } from './1798170553237-initial-schema.js';
import { AppendOnlyAudit } from './1798175000000-append-only-audit.js';
import { Heartbeats } from './1798183612348-heartbeats.js';
import { Canary } from './1798187610322-canary.js';
import { Leakage } from './1798187870684-leakage.js';
import { RequestIds } from './1798189208442-request-ids.js';
import { StoreMarker } from './1798189469224-store-marker.js';
import { Turns } from './1798189348488-turns.js';
import { Stamps } from './1798191251250-stamps.js';

/** In order. A migration that has been released is never edited. */
export const MIGRATIONS = [
  InitialSchema,
  AppendOnlyAudit,
  Heartbeats,
  Canary,
  Leakage,
  RequestIds,
  StoreMarker,
  Turns,
  Stamps,
];
