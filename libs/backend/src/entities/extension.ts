import { Column, Entity, ManyToOne, PrimaryColumn } from 'typeorm';
import { Phase } from './phase.js';
import { Team } from './team.js';

/** What an organiser has granted one team in one phase. */
@Entity('extensions')
export class Extension {
  @PrimaryColumn('uuid')
  teamId!: string;

  @ManyToOne(() => Team, { nullable: false, onDelete: 'CASCADE' })
  team!: Team;

  @PrimaryColumn('uuid')
  phaseId!: string;

  @ManyToOne(() => Phase, { nullable: false, onDelete: 'CASCADE' })
  phase!: Phase;

  /** Added to each limit of the quota. */
  @Column('integer')
  extraQuota!: number;

  /** In place of the phase's own deadline, if it is later. */
  @Column('timestamptz', { nullable: true })
  closes!: Date | null;
}
