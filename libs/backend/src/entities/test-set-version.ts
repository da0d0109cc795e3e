import type { Manifest, TaskSummary, TrackDefinition } from '@holdout/benchmark';
import type { TaskReport } from '@holdout/leakage';
import { Column, Entity, ManyToOne, Unique } from 'typeorm';
import type { StoredFile } from '../blobs/index.js';
import { Phase } from './phase.js';
import { Row } from './row.js';

/** What a leakage audit reads. It is no part of a version's identity. */
export interface VersionSource {
  /** The text of benchmark.yaml. */
  definition: string;
  /** The phase's own, named by their paths in the definition. */
  files: StoredFile[];
  /** The phases that have one of those as gold. */
  goldOf: string[];
  /** Changes when an audit could find something else. */
  fingerprint: string;
}

export interface ScanSummary {
  corpus: string;
  canaryFound: boolean;
  sentAt: string;
  tasks: { name: string; overlap: number; contaminated: number; possible: number }[];
}

/** Counts that follow from no label. */
export interface LeakageSummary {
  publishedAt: string;
  tasks: ({ name: string; fieldCount: number } & Omit<TaskReport['counts'], 'conflicts'>)[];
  scans: ScanSummary[];
}

/** A phase's labels and scoring rules, which never change. */
@Entity('test_set_versions')
@Unique(['phaseId', 'version'])
export class TestSetVersion extends Row {
  @Column('uuid')
  phaseId!: string;

  @ManyToOne(() => Phase, { nullable: false, onDelete: 'CASCADE' })
  phase!: Phase;

  @Column('integer')
  version!: number;

  /** The encoded test set. Equal labels and rules give an equal name. */
  @Column('text')
  blob!: string;

  @Column('integer')
  seeds!: number;

  @Column('json')
  tasks!: TaskSummary[];

  @Column('json')
  tracks!: TrackDefinition[];

  /** A zip that passes validation, made from the manifest. */
  @Column('text')
  sampleBlob!: string;

  /** Until then, only organisers know of it. */
  @Column('boolean')
  hasBeenLive!: boolean;

  /** How many examples of each task it does not score. */
  @Column('json', { default: {} })
  leftOut!: Record<string, number>;

  /** The version whose flagged examples it leaves out. */
  @Column('integer', { nullable: true })
  derivedFrom!: number | null;

  /** As it was last pushed. */
  @Column('json', { nullable: true, select: false })
  source!: VersionSource | null;

  /** What the organisers chose to show of its audit and scans. */
  @Column('json', { nullable: true })
  publishedLeakage!: LeakageSummary | null;

  /** Public, and large where examples have ids of their own. */
  @Column('json', { select: false })
  manifest!: Manifest;
}
