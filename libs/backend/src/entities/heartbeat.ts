import { Column, Entity, PrimaryColumn } from 'typeorm';

/** A worker's sign of life. A push with a program is accepted only if one shows that it can run it. */
@Entity('heartbeats')
export class Heartbeat {
  @PrimaryColumn('uuid')
  id!: string;

  @Column('text')
  host!: string;

  @Column('integer')
  pid!: number;

  @Column('integer')
  concurrency!: number;

  /** The environments in which it can run programs: see environments.ts. Empty without a sandbox. */
  @Column('text', { array: true, default: [] })
  environments!: string[];

  /** Why it cannot run programs, or not in every environment, with the remedy. */
  @Column('text', { nullable: true })
  sandboxProblem!: string | null;

  /** Why its scorer cannot use the blob store, with the remedy. */
  @Column('text', { nullable: true })
  storeProblem!: string | null;

  @Column('timestamptz')
  startedAt!: Date;

  @Column('timestamptz')
  seenAt!: Date;
}
