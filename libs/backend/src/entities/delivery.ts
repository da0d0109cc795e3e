import { Check, Column, Entity, Index, ManyToOne } from 'typeorm';
import { BenchmarkEvent } from './benchmark-event.js';
import type { LinkPurpose } from './link.js';
import { Row } from './row.js';
import { User } from './user.js';
import { Webhook } from './webhook.js';

/** A `skipped` message had nothing left to say, or no one to say it to, when its turn came. */
export const DELIVERY_STATUSES = ['waiting', 'sending', 'delivered', 'failed', 'skipped'] as const;

export type AccountMail = LinkPurpose | 'approval';

/**
 * One message of the outbox, a mail to a user or a post to a webhook, and afterwards its line in the
 * log. It is worded only as it is sent, so it holds no text, link or secret.
 */
@Entity('deliveries')
@Check('deliveries_have_one_receiver', '(user_id IS NULL) <> (webhook_id IS NULL)')
@Index(['webhookId', 'position'], { where: 'finished_at IS NULL' })
export class Delivery extends Row {
  /** The order of sending. Rows of one transaction have the same `createdAt`. */
  @Column({ type: 'bigint', generated: 'identity', generatedIdentity: 'ALWAYS', unique: true })
  position!: string;

  @Column('uuid', { nullable: true })
  @Index()
  userId!: string | null;

  @ManyToOne(() => User, { onDelete: 'CASCADE' })
  user!: User | null;

  @Column('uuid', { nullable: true })
  @Index()
  webhookId!: string | null;

  @ManyToOne(() => Webhook, { onDelete: 'CASCADE' })
  webhook!: Webhook | null;

  /** What an `event` or `news` tells of. */
  @Column('uuid', { nullable: true })
  @Index()
  eventId!: string | null;

  @ManyToOne(() => BenchmarkEvent, { onDelete: 'CASCADE' })
  event!: BenchmarkEvent | null;

  /** A webhook gets an `event` or a `test`. The others are mail. */
  @Column('text')
  purpose!: AccountMail | 'news' | 'event' | 'test';

  @Column('text', { default: 'waiting' })
  status!: (typeof DELIVERY_STATUSES)[number];

  @Column('integer', { default: 0 })
  attempts!: number;

  /** The time of the next attempt. While it is being sent, the end of its worker's lease. */
  @Column('timestamptz', { default: () => 'now()' })
  dueAt!: Date;

  /** When it was written, or sent again by an admin. Retries end some days after this. */
  @Column('timestamptz', { default: () => 'now()' })
  queuedAt!: Date;

  @Column('timestamptz', { nullable: true })
  @Index()
  finishedAt!: Date | null;

  /** Why the last attempt failed, as a code. Never the receiver's words, which may quote a secret. */
  @Column('text', { nullable: true })
  error!: string | null;

  /** The HTTP status or SMTP code of the last reply. */
  @Column('integer', { nullable: true })
  responseCode!: number | null;
}
