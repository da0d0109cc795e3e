import { Column, Entity, Index, ManyToOne, PrimaryColumn } from 'typeorm';
import { Phase } from './phase.js';
import { Submission } from './submission.js';
import { Track } from './track.js';

/** The entry that was last seen to lead a visitor's board. Another one there is an event. */
@Entity('leaders')
export class Leader {
  @PrimaryColumn('uuid')
  phaseId!: string;

  @ManyToOne(() => Phase, { nullable: false, onDelete: 'CASCADE' })
  phase!: Phase;

  @PrimaryColumn('uuid')
  trackId!: string;

  @ManyToOne(() => Track, { nullable: false, onDelete: 'CASCADE' })
  track!: Track;

  @Column('uuid')
  @Index()
  submissionId!: string;

  @ManyToOne(() => Submission, { nullable: false, onDelete: 'CASCADE' })
  submission!: Submission;
}
