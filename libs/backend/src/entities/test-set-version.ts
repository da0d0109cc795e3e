import type { Manifest, TaskSummary, TrackDefinition } from '@holdout/benchmark';
import type { TaskReport } from '@holdout/leakage';
import type { Part } from '@holdout/rules';
import { Column, Entity, ManyToOne, Unique } from 'typeorm';
import type { StoredFile } from '../blobs/index.js';
import { Phase } from './phase.js';
import { Row } from './row.js';

/** What a leakage audit reads. It is no part of a version's identity. */
export interface VersionSource {
  /** The text of benchmark.yaml. */
  definition: string;
  /** The phase's files, named by their paths in the definition. */
  files: StoredFile[];
  /** The phases that have one of those files as gold. */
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

  /** What a worker needs to run its programs. It is settled at the push, so that all entries are scored alike. */
  @Column('text', { array: true, default: [] })
  environments!: string[];

  /** Only organisers know of a version that has never been live. */
  @Column('boolean')
  hasBeenLive!: boolean;

  /** The parts of its scores that are not shown, because another phase seals the same labels. */
  @Column('json', { default: [] })
  withheld!: Part[];

  /** How many examples of each task it does not score. */
  @Column('json', { default: {} })
  leftOut!: Record<string, number>;

  /** The version whose flagged examples it leaves out. */
  @Column('integer', { nullable: true })
  derivedFrom!: number | null;

  /** The definition and files of the latest push that gave this version. */
  @Column('json', { nullable: true, select: false })
  source!: VersionSource | null;

  /** What the organisers chose to show of its audit and scans. */
  @Column('json', { nullable: true })
  publishedLeakage!: LeakageSummary | null;

  /** Public, and large where examples have ids of their own. */
  @Column('json', { select: false })
  manifest!: Manifest;
}
