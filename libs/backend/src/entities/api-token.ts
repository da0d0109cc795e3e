import { Column, Entity, Index, ManyToOne } from 'typeorm';
import { Row } from './row.js';
import { User } from './user.js';

@Entity('api_tokens')
export class ApiToken extends Row {
  @Column('uuid')
  @Index()
  userId!: string;

  @ManyToOne(() => User, { nullable: false, onDelete: 'CASCADE' })
  user!: User;

  /** SHA-256 of the token. */
  @Column('text', { unique: true })
  hash!: string;
}
