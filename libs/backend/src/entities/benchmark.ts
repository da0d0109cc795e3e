import { Column, Entity } from 'typeorm';
import type { StoredFile } from '../blobs/index.js';
import { Row } from './row.js';

export const BENCHMARK_STATUSES = ['draft', 'published', 'archived'] as const;
export const VISIBILITIES = ['public', 'invitation'] as const;

@Entity('benchmarks')
export class Benchmark extends Row {
  @Column('text', { unique: true })
  slug!: string;

  @Column('text')
  title!: string;

  /** Markdown. */
  @Column('text', { default: '' })
  description!: string;

  /** A draft is for its organisers alone. An archived one can be read, and not entered. */
  @Column('text', { default: 'published' })
  status!: (typeof BENCHMARK_STATUSES)[number];

  @Column('text', { default: 'public' })
  visibility!: (typeof VISIBILITIES)[number];

  /** Files for whoever may see the benchmark, by their base names. */
  @Column('json', { default: [] })
  downloads!: StoredFile[];

  /** Shown with the downloads. A corpus that holds it has taken in the public files. */
  @Column('text', { default: '' })
  canary!: string;

  @Column('integer', { nullable: true })
  maxTeamSize!: number | null;

  @Column('boolean', { default: false })
  teamsLocked!: boolean;

  /** What each person must accept before submitting. */
  @Column('text', { nullable: true })
  terms!: string | null;
}
