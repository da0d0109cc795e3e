import { Column, Index, ManyToOne } from 'typeorm';
import { Row } from './row.js';
import { User } from './user.js';

/** A row that belongs to one user. */
export abstract class OwnedRow extends Row {
  @Column('uuid')
  @Index()
  userId!: string;

  @ManyToOne(() => User, { nullable: false, onDelete: 'CASCADE' })
  user!: User;
}
