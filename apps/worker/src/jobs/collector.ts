import { collectBlobs, repeat, type Backend } from '@holdout/backend';

const AT_LEAST_EVERY_MS = 3_600_000;

/** Deletes what refused and broken uploads have left. The returned function stops it. */
export function startCollector({ config, db, blobs, log }: Backend): () => Promise<void> {
  const graceMs = config.collectAfterSeconds * 1000;
  const stopping = new AbortController();
  const stop = repeat(Math.min(graceMs, AT_LEAST_EVERY_MS), async () => {
    try {
      const before = new Date(Date.now() - graceMs);
      await blobs.storage.deleteUnfinished(before);
      const deleted = await collectBlobs(db, blobs, { before, signal: stopping.signal });
      if (deleted) log.info({ deleted }, 'blobs collected');
    } catch (err) {
      log.warn({ err }, 'collecting blobs failed');
    }
  });
  return () => {
    stopping.abort();
    return stop();
  };
}
