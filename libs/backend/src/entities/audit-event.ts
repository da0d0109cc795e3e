import { Column, CreateDateColumn, Entity, Index, PrimaryGeneratedColumn } from 'typeorm';

/**
 * One action of an admin or organiser. A trigger refuses to change or delete it, so it names people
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

  /** Null for the server's own command line. */
  @Column('uuid', { nullable: true })
  actorId!: string | null;

  /** The user whom it was done to. */
  @Column('uuid', { nullable: true })
  userId!: string | null;

  /** The slug. */
  @Column('text', { nullable: true })
  @Index()
  benchmark!: string | null;

  @Column('json', { default: {} })
  details!: object;
}
