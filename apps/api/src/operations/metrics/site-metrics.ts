import { backlogs, JOB_KINDS, liveWorkers, outboxBacklogs, within } from '@holdout/backend';
import { Gauge, Registry } from 'prom-client';
import type { DataSource } from 'typeorm';

const DEADLINE_MS = 5000;

// The conditions match the partial index on finished_at.
const TIMES_TO_SCORE = `
  SELECT count(*)::int AS count,
         percentile_cont(ARRAY[0.5, 0.95, 1]) WITHIN GROUP (ORDER BY seconds) AS seconds
  FROM (SELECT greatest(0, extract(epoch FROM finished_at - created_at))::float8 AS seconds
        FROM evaluations
        WHERE status = 'scored' AND NOT is_background AND finished_at > now() - interval '15 minutes'
        ORDER BY finished_at DESC LIMIT 10000) recent`;

/** The site's figures, read from the database at each scrape. If that fails they are left out, and not shown as zero. */
export async function siteMetrics(db: DataSource): Promise<Registry> {
  const registry = new Registry();
  const gauge = (name: string, help: string, ...labelNames: string[]): Gauge =>
    new Gauge({ name: `holdout_${name}`, help, labelNames, registers: [registry] });

  const read = Promise.all([
    backlogs(db),
    liveWorkers(db),
    outboxBacklogs(db),
    db.query<{ count: number; seconds: number[] | null }[]>(TIMES_TO_SCORE),
  ]);
  const found = await within(DEADLINE_MS, read).catch(() => undefined);
  gauge('database_up', 'Whether the database answered this scrape.').set(found ? 1 : 0);
  if (!found) return registry;
  const [jobs, workers, outbox, [recent]] = found;

  const labels = ['kind', 'background'];
  const queued = gauge('jobs_queued', 'Jobs that wait for a worker.', ...labels);
  const running = gauge('jobs_running', 'Jobs that a worker holds.', ...labels);
  const oldest = gauge('oldest_queued_job_seconds', 'Age of the oldest queued job.', ...labels);
  for (const kind of JOB_KINDS) {
    for (const background of [false, true]) {
      const row = jobs.find((one) => one.kind === kind && one.isBackground === background);
      const series = { kind, background: String(background) };
      queued.set(series, row?.queued ?? 0);
      running.set(series, row?.running ?? 0);
      oldest.set(series, row?.oldestSeconds ?? 0);
    }
  }
  const waiting = gauge('deliveries_waiting', 'Messages in the outbox.', 'channel');
  const age = gauge('oldest_waiting_delivery_seconds', 'Age of the oldest of those.', 'channel');
  const failed = gauge('deliveries_failed', 'Messages given up in the last day.', 'channel');
  for (const { channel, ...backlog } of outbox) {
    waiting.set({ channel }, backlog.waiting);
    age.set({ channel }, backlog.oldestSeconds);
    failed.set({ channel }, backlog.failedLastDay);
  }
  gauge('workers', 'Workers with a heartbeat in the last 20 seconds.').set(workers);
  gauge('recently_scored', 'Submissions scored in the last 15 minutes.').set(recent.count);
  const times = gauge('time_to_score_seconds', 'From upload to score, among those.', 'percentile');
  recent.seconds?.forEach((seconds, at) => times.set({ percentile: [50, 95, 100][at] }, seconds));
  return registry;
}
