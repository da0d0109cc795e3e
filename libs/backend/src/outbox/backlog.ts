import type { DataSource } from 'typeorm';

export interface OutboxBacklog {
  channel: 'mail' | 'webhook';
  waiting: number;
  /** Of the oldest that waits, or 0. */
  oldestSeconds: number;
  failedLastDay: number;
}

const BACKLOGS = `
  SELECT channel, count(id) FILTER (WHERE finished_at IS NULL)::int AS waiting,
    coalesce(extract(epoch FROM now() - min(queued_at) FILTER (WHERE finished_at IS NULL)), 0)::float8
      AS "oldestSeconds",
    count(id) FILTER (WHERE status = 'failed')::int AS "failedLastDay"
  FROM (VALUES ('mail'), ('webhook')) channels (channel)
  LEFT JOIN deliveries ON (user_id IS NOT NULL) = (channel = 'mail') AND purpose <> 'test'
    AND (finished_at IS NULL OR finished_at > now() - interval '1 day')
  GROUP BY channel ORDER BY channel`;

/** A row for mail and one for webhooks. Tests of webhooks do not count. */
export const outboxBacklogs = (db: DataSource): Promise<OutboxBacklog[]> => db.query(BACKLOGS);
