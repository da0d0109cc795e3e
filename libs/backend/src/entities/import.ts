import { Column, Entity, Index, ManyToOne } from 'typeorm';
import type { StoredFile } from '../blobs/index.js';
import { Job } from './job.js';
import { User } from './user.js';

/** One push of a definition with its gold files. Nothing changes unless all of it is good. */
@Entity('imports')
@Index(['dueAt'], { where: `status IN ('queued', 'running')` })
export class Import extends Job<'imported'> {
  @Column('text')
  slug!: string;

  @Column('uuid')
  userId!: string;

  @ManyToOne(() => User, { nullable: false })
  user!: User;

  /** The text of benchmark.yaml. */
  @Column('text')
  definition!: string;

  /** Named by their paths in the definition. */
  @Column('json')
  files!: StoredFile[];

  @Column('json', { default: [] })
  versions!: { phase: string; version: number; isNew: boolean; isLive: boolean }[];
}
