import type { Part } from '@holdout/rules';
import { Column, Entity, ManyToOne, PrimaryColumn, type ValueTransformer } from 'typeorm';
import { Evaluation } from './evaluation.js';

/** Used in place of a task's name for the whole suite. No task has an empty name. */
export const SUITE = '';

export const littleEndianFloats = {
  to(values: Float32Array): Buffer {
    const bytes = Buffer.alloc(values.length * 4);
    values.forEach((value, at) => bytes.writeFloatLE(value, at * 4));
    return bytes;
  },
  from(bytes: Buffer): Float32Array {
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    const values = new Float32Array(bytes.length / 4);
    for (let at = 0; at < values.length; at++) values[at] = view.getFloat32(at * 4, true);
    return values;
  },
} satisfies ValueTransformer;

/**
 * How one score moves over the resamples of the test set, from which any two entries are compared.
 * As secret as the labels: no response may hold them.
 */
@Entity('replicates')
export class Replicates {
  @PrimaryColumn('uuid')
  evaluationId!: string;

  @ManyToOne(() => Evaluation, { nullable: false, onDelete: 'CASCADE' })
  evaluation!: Evaluation;

  @PrimaryColumn('text')
  part!: Part;

  /** A task's name, `SUITE`, or a slice's id. */
  @PrimaryColumn('text')
  task!: string;

  @Column('bytea', { transformer: littleEndianFloats })
  deviations!: Float32Array;
}
