import { Column, CreateDateColumn, Entity, Index, PrimaryGeneratedColumn } from 'typeorm';

/**
 * One logged action, or its refusal. A trigger refuses to change or delete it, so it names people
 * by id alone and has no foreign key: it must survive their erasure and not undo it.
 */
@Entity('audit_events')
export class AuditEvent {
  @PrimaryGeneratedColumn('identity', { generatedIdentity: 'ALWAYS' })
  id!: number;

  @CreateDateColumn({ type: 'timestamptz' })
  at!: Date;

  @Column('text')
  action!: string;

  /** Null for the server's clock and its own command line. */
  @Column('uuid', { nullable: true })
  actorId!: string | null;

  /** The user whom the action was about. */
  @Column('uuid', { nullable: true })
  userId!: string | null;

  /** The benchmark's slug. */
  @Column('text', { nullable: true })
  @Index()
  benchmark!: string | null;

  @Column('json', { default: {} })
  details!: object;
}
