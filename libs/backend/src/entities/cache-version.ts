import { Column, Entity, Index, PrimaryGeneratedColumn } from 'typeorm';

/**
 * A benchmark's set of these rows changes with every write to what its boards are made from. Only
 * triggers write them: each adds a row, and deletes those that no other transaction holds.
 * So no writer waits for another, and the same set is never seen again. A foreign key would make
 * them wait.
 */
@Entity('stamps')
export class CacheVersion {
  @PrimaryGeneratedColumn('uuid')
  id!: string;

  @Column('uuid')
  @Index()
  benchmarkId!: string;
}
