import { Column, Entity } from 'typeorm';
import type { LinkPurpose } from './link.js';
import { OwnedRow } from './owned-row.js';

/** A message that a worker has yet to send. Its link is made only then, so none is stored. */
@Entity('mails')
export class Mail extends OwnedRow {
  @Column('text')
  purpose!: LinkPurpose | 'approval';

  @Column('integer', { default: 0 })
  attempts!: number;

  @Column('timestamptz', { default: () => 'now()' })
  dueAt!: Date;
}
