import { Heartbeat, repeat, type Backend, type RunningApp } from '@holdout/backend';
import pLimit from 'p-limit';
import { evaluationProcessor } from './evaluations/evaluation-processor.js';
import { compareStoredLabels } from './imports/compare-labels.js';
import { importProcessor } from './imports/import-processor.js';
import { startCollector } from './jobs/collector.js';
import { startHeartbeat } from './jobs/heartbeat.js';
import { JobRunner } from './jobs/job-runner.js';
import { deleteExpired, expireLeases, reconcileJobs } from './jobs/reconcile.js';
import { SandboxState } from './jobs/sandbox-state.js';
import { serialLane } from './jobs/serial-lane.js';
import { strayPrograms } from './jobs/stray-programs.js';
import { cleaningProcessor } from './leakage/cleaning-processor.js';
import { leakageProcessor } from './leakage/leakage-processor.js';
import { startOutbox } from './outbox/outbox.js';
import { Ranker } from './ranking/ranker.js';
import { followClock } from './reveals/clock.js';
import { revealProcessor } from './reveals/reveal-processor.js';
import { ScorerPool } from './scorer/scorer-pool.js';

/** How long running jobs may take to finish at a stop, before they are handed back. */
const GRACE_MS = 5000;

export async function start(backend: Backend): Promise<RunningApp> {
  const { config, db, log, queue } = backend;
  // The embedded database has one worker, so whatever is running belonged to a dead one.
  if (!config.databaseUrl) {
    await expireLeases(db);
    await db.manager.deleteAll(Heartbeat);
  }

  const scorers = new ScorerPool(backend);
  const sandbox = new SandboxState(backend);
  await sandbox.probe();
  const stopHeartbeat = await startHeartbeat(backend, sandbox, scorers);
  const ranker = new Ranker(db, log, { isEmbedded: !config.databaseUrl });
  const runner = new JobRunner(backend, sandbox, {
    import: importProcessor(backend, scorers),
    evaluation: evaluationProcessor(backend, scorers, ranker),
    reveal: revealProcessor(db, ranker),
    leakage: leakageProcessor(backend, scorers),
    cleaning: cleaningProcessor(backend, scorers),
  });
  const auditAside = serialLane((id) => runner.run('leakage', id));
  const slots = pLimit(config.concurrency);
  const consumer = queue.consume(config, async (kind, id) =>
    kind === 'leakage' ? auditAside(id) : slots(() => runner.run(kind, id)),
  );
  const stopLooking = repeat(config.pollMs, async () => {
    try {
      await sandbox.probeAgainIfDue();
      if (slots.pendingCount > 0 || sandbox.environments.length === 0) return;
      for (const { kind, id } of await strayPrograms(db, sandbox.environments, config.concurrency))
        void slots(() => runner.run(kind, id));
    } catch (err) {
      log.warn({ err }, 'looking for programs to run failed');
    }
  });
  // On a timer and not in the queue, so that it outlives a queue that was emptied.
  const stopReconciling = repeat(config.pollMs, async () => {
    try {
      await followClock(db);
      await reconcileJobs(backend);
      await ranker.rankStaleBoards();
      await deleteExpired(db);
    } catch (err) {
      log.warn({ err }, 'reconciling failed');
    }
  });
  const comparing = compareStoredLabels(backend, scorers);
  const stopCollector = startCollector(backend);
  const stopOutbox = startOutbox(backend);

  return {
    async stop() {
      await Promise.all([
        stopReconciling(),
        stopLooking(),
        stopCollector(),
        stopOutbox(),
        stopHeartbeat(),
      ]);
      // Forced, because BullMQ would otherwise wait for ever on a Redis that is down.
      const closed = consumer.close(true);
      const impatience = setTimeout(() => scorers.stop(), GRACE_MS);
      await runner.stop();
      clearTimeout(impatience);
      scorers.stop();
      await Promise.all([closed, comparing, ranker.finished()]);
    },
  };
}
