import type { WEBHOOK_TYPES } from '@holdout/rules';
import { Column, Entity, ManyToOne } from 'typeorm';
import { Benchmark } from './benchmark.js';
import { Row } from './row.js';

export const WEBHOOK_FORMATS = ['json', 'slack'] as const;

/** An address to which events are posted. */
@Entity('webhooks')
export class Webhook extends Row {
  /** The address without its path: all that is ever shown of it. */
  @Column('text')
  origin!: string;

  /** The whole address and the signing secret. An address such as Slack's is a secret itself. */
  @Column('bytea')
  encryptedTarget!: Buffer;

  /** Null for every benchmark. */
  @Column('uuid', { nullable: true })
  benchmarkId!: string | null;

  @ManyToOne(() => Benchmark, { onDelete: 'CASCADE' })
  benchmark!: Benchmark | null;

  @Column('text', { array: true })
  events!: (typeof WEBHOOK_TYPES)[number][];

  @Column('text')
  format!: (typeof WEBHOOK_FORMATS)[number];

  /** Set when the receiver answers 410 Gone. Its events are given up until a delivery succeeds. */
  @Column('boolean', { default: false })
  isDisabled!: boolean;
}
