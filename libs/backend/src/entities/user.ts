import { Column, Entity } from 'typeorm';
import { Row } from './row.js';

@Entity('users')
export class User extends Row {
  /** In lower case. */
  @Column('text', { unique: true })
  email!: string;

  @Column('text')
  name!: string;

  @Column('boolean', { default: false })
  isAdmin!: boolean;
}
