import { audit, BlobStore, type Evaluation, type Phase, type User } from '@holdout/backend';
import { programLogSchema as runLogSchema } from '@holdout/benchmark';
import type { Problem } from '@holdout/formats';
import { mayShowErrors } from '@holdout/rules';
import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { z } from 'zod';

export const programLogSchema = z
  .object({
    runs: z.array(runLogSchema).describe('Empty if no program printed anything.'),
  })
  .meta({ id: 'ProgramLog' });
export type ProgramLogView = z.infer<typeof programLogSchema>;

type Logged = Pick<Evaluation, 'programLogBlob'>;

/** What organisers' programs printed. It may hold labels, and leaves the server only from here. */
@Injectable()
export class ProgramLogs {
  constructor(
    private readonly db: DataSource,
    private readonly blobs: BlobStore,
  ) {}

  /** The caller must organise the benchmark. `details` tell the audit log whose output it is. */
  async read(caller: User, slug: string, job: Logged, details: object): Promise<ProgramLogView> {
    await audit(this.db.manager, caller, 'program-log-read', { benchmark: slug, details });
    return programLogSchema.parse({ runs: await this.open(job) });
  }

  /** Why a program with `showErrors` refused a submission, if its team may read that now. */
  async messagesFor(phase: Phase, evaluation: Evaluation): Promise<Problem[]> {
    if (evaluation.status !== 'rejected' || !mayShowErrors(phase, evaluation.testSet)) return [];
    return (await this.open(evaluation)).flatMap(({ task, message }) =>
      message ? { code: 'scorer-message', message: `The scorer of ${task} said: ${message}` } : [],
    );
  }

  private async open({ programLogBlob: blob }: Logged): Promise<ProgramLogView['runs']> {
    if (!blob) return [];
    return JSON.parse(
      Buffer.from(await this.blobs.read(blob)).toString(),
    ) as ProgramLogView['runs'];
  }
}
