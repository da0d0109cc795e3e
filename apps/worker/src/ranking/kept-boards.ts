import type { KnownWidths, Sort } from '@holdout/backend';
import { LRUCache } from 'lru-cache';
import type { Listing } from './read-entries.js';

const MAX_BYTES = 64 * 1024 * 1024;
/** Nobody submits to a board that has been quiet for this long, so its memory is given back. */
const QUIET_MS = 15 * 60_000;

/** Sizes on the heap. An ordering's is mostly the mean of its leaders' replicates. */
const BYTES = { board: 1000, entry: 800, place: 300, ordering: 5500 };

/** What a rerank leaves for the next one of its board. Without it, that one only reads more. */
export interface KeptBoard extends Listing {
  /** The revision that it ranked. */
  revision: number;
  widths: Map<Sort, KnownWidths>;
}

/** By the board's id. */
export type KeptBoards = LRUCache<string, KeptBoard>;

/** A board that is larger than `maxBytes` by itself is not kept. */
export const keptBoards = (maxBytes = MAX_BYTES): KeptBoards =>
  new LRUCache({
    maxSize: maxBytes,
    ttl: QUIET_MS,
    ttlAutopurge: true,
    sizeCalculation: ({ entries, widths }: KeptBoard) =>
      entries.reduce(
        (bytes, { spreads }) => bytes + BYTES.entry + spreads.size * BYTES.place,
        BYTES.board + widths.size * BYTES.ordering,
      ),
  });
