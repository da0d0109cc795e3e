import { Column, Entity, ManyToOne, Unique } from 'typeorm';
import { Job } from './job.js';
import { Phase } from './phase.js';

/** One release of a phase's sealed scores. It waits for every submission received before it. */
@Entity('reveals')
@Unique(['phaseId', 'scheduledFor'])
export class Reveal extends Job<'revealed'> {
  @Column('uuid')
  phaseId!: string;

  @ManyToOne(() => Phase, { nullable: false, onDelete: 'CASCADE' })
  phase!: Phase;

  @Column('text')
  entries!: Phase['revealEntries'];

  /** When the clock's reveal fell due. Null for one that an organiser asked for, or that came to nothing. */
  @Column('timestamptz', { nullable: true })
  scheduledFor!: Date | null;

  /** The version of the test set that was revealed. Null until then, and for an empty period. */
  @Column('integer', { nullable: true })
  version!: number | null;

  /** The organiser who asked for it. */
  @Column('uuid', { nullable: true })
  requestedBy!: string | null;
}
