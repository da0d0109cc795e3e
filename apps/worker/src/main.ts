import type { Backend, RunningApp } from '@holdout/backend';
import { evaluationProcessor } from './evaluations/evaluation-processor.js';
import { importProcessor } from './imports/import-processor.js';
import { startCollector } from './jobs/collector.js';
import { startHeartbeat } from './jobs/heartbeat.js';
import { JobRunner } from './jobs/job-runner.js';
import { deleteExpired, expireLeases, reconcileJobs } from './jobs/reconcile.js';
import { repeat } from './jobs/repeat.js';
import { sideLane } from './jobs/side-lane.js';
import { cleaningProcessor } from './leakage/cleaning-processor.js';
import { leakageProcessor } from './leakage/leakage-processor.js';
import { startPostman } from './mail/postman.js';
import { Ranker } from './ranking/ranker.js';
import { revealProcessor, scheduleReveals } from './reveals/reveal-processor.js';
import { ScorerPool } from './scorer/scorer-pool.js';

const RECONCILE_EVERY_MS = 1000;
/** How long running jobs may take to finish at a stop, before they are handed back. */
const GRACE_MS = 5000;

export async function start(backend: Backend): Promise<RunningApp> {
  const { config, db, log, queue } = backend;
  // The embedded database has one worker, so whatever is running belonged to a dead one.
  if (!config.databaseUrl) await expireLeases(db);

  const scorers = new ScorerPool(backend);
  const ranker = new Ranker(db, log);
  const runner = new JobRunner(backend, {
    import: importProcessor(backend, scorers),
    evaluation: evaluationProcessor(backend, scorers, ranker),
    reveal: revealProcessor(db, ranker),
    leakage: leakageProcessor(backend, scorers),
    cleaning: cleaningProcessor(backend, scorers),
  });
  const auditAside = sideLane((id) => runner.run('leakage', id));
  const consumer = queue.consume(config.concurrency, async (kind, id) =>
    kind === 'leakage' ? auditAside(id) : runner.run(kind, id),
  );
  // On a timer and not in the queue, so that it outlives a queue that was emptied.
  const stopReconciling = repeat(RECONCILE_EVERY_MS, async () => {
    try {
      await scheduleReveals(db);
      await reconcileJobs(backend);
      await ranker.rankStaleBoards();
      await deleteExpired(db);
    } catch (err) {
      log.warn({ err }, 'reconciling failed');
    }
  });
  const stopCollector = startCollector(backend);
  const stopMail = startPostman(backend);
  const stopHeartbeat = startHeartbeat(backend);

  return {
    async stop() {
      await Promise.all([stopReconciling(), stopCollector(), stopMail(), stopHeartbeat()]);
      // Forced, because BullMQ would otherwise wait for ever on a Redis that is down.
      const closed = consumer.close(true);
      const impatience = setTimeout(() => scorers.stop(), GRACE_MS);
      await runner.stop();
      clearTimeout(impatience);
      scorers.stop();
      await Promise.all([closed, ranker.finished()]);
    },
  };
}
