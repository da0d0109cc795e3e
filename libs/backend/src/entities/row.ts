import { CreateDateColumn, PrimaryGeneratedColumn } from 'typeorm';

export abstract class Row {
  @PrimaryGeneratedColumn('uuid')
  id!: string;

  @CreateDateColumn({ type: 'timestamptz' })
  createdAt!: Date;
}
