import { Column, Entity, Index, ManyToOne, PrimaryColumn } from 'typeorm';
import { Benchmark } from './benchmark.js';
import { Team } from './team.js';
import { User } from './user.js';

/** The key allows a person one team in each benchmark. */
@Entity('team_members')
export class TeamMember {
  @PrimaryColumn('uuid')
  benchmarkId!: string;

  @ManyToOne(() => Benchmark, { nullable: false, onDelete: 'CASCADE' })
  benchmark!: Benchmark;

  @PrimaryColumn('uuid')
  userId!: string;

  @ManyToOne(() => User, { nullable: false, onDelete: 'CASCADE' })
  user!: User;

  @Column('uuid')
  @Index()
  teamId!: string;

  @ManyToOne(() => Team, { nullable: false, onDelete: 'CASCADE' })
  team!: Team;
}
