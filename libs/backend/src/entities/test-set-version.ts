import type { Manifest, TaskSummary, TrackDefinition } from '@holdout/benchmark';
import { Column, Entity, ManyToOne, Unique } from 'typeorm';
import { Phase } from './phase.js';
import { Row } from './row.js';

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

  /** Public, and large where examples have ids of their own. */
  @Column('json', { select: false })
  manifest!: Manifest;
}
