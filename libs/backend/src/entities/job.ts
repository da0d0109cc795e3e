import type { Problem } from '@holdout/formats';
import { Column } from 'typeorm';
import { Row } from './row.js';

export const UNFINISHED = ['queued', 'running'] as const;

export const isFinal = (status: string): boolean => !UNFINISHED.some((other) => other === status);

/** A row that a worker must bring to a final status. */
export abstract class Job<Success extends string = string> extends Row {
  /** `rejected` is the input's fault and `failed` is ours. */
  @Column('text', { default: 'queued' })
  status!: (typeof UNFINISHED)[number] | 'rejected' | 'failed' | Success;

  /** True if nobody is waiting for the job, as with a rescoring. */
  @Column('boolean', { default: false })
  isBackground!: boolean;

  /** The id of the request that created the job, for the logs. */
  @Column('text', { nullable: true })
  requestId!: string | null;

  /** Raised by each claim. Only the holder of the latest may write the outcome. */
  @Column('integer', { default: 0 })
  attempt!: number;

  /** Attempts that broke off through no fault of the input. */
  @Column('integer', { default: 0 })
  faults!: number;

  /** It is not claimed before this, so that a fault has time to pass. */
  @Column('timestamptz', { default: () => 'now()' })
  notBefore!: Date;

  /** When the reconciler steps in: to deliver it again if queued, to take it back if running. */
  @Column('timestamptz', { default: () => 'now()' })
  dueAt!: Date;

  @Column('timestamptz', { nullable: true })
  finishedAt!: Date | null;

  @Column('json', { default: [] })
  problems!: Problem[];

  @Column('json', { default: [] })
  warnings!: Problem[];
}
