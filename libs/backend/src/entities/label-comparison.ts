import type { Comparison, LabelMatch } from '@holdout/rules';
import { Column, Entity, PrimaryColumn } from 'typeorm';

/** Where one blob holds the labels of another. Blobs never change, so a row never does. */
@Entity('label_comparisons')
export class LabelComparison implements Comparison {
  /** The benchmark's. A first push is compared before the benchmark has a row. */
  @PrimaryColumn('text')
  slug!: string;

  @PrimaryColumn('text')
  shown!: string;

  @PrimaryColumn('text')
  hidden!: string;

  @Column('json')
  matches!: LabelMatch[];
}
