import { Readable } from 'node:stream';
import { audit, BlobStore, Submission, type User } from '@holdout/backend';
import { Injectable, type StreamableFile } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { ZipFile } from 'yazl';
import { findBenchmark } from '../../platform/access/find-benchmark.js';
import { attachment } from '../../platform/http/attachment.js';
import { withBom, type BomQuery } from '../../platform/http/byte-order-mark.js';
import { resultsTable } from './results-table.js';

/** What an organiser takes away for a paper or for grading. */
@Injectable()
export class RecordsService {
  constructor(
    private readonly db: DataSource,
    private readonly blobs: BlobStore,
  ) {}

  async results(organiser: User, slug: string, { bom }: BomQuery): Promise<StreamableFile> {
    const { manager } = this.db;
    const benchmark = await findBenchmark(manager, slug);
    await audit(manager, organiser, 'results-exported', { benchmark: slug });
    const text = withBom(await resultsTable(manager, benchmark), { bom, format: 'csv' });
    return attachment(text, `${slug}-results.csv`, 'text/csv');
  }

  /** A folder for each submission, named by its id, with the files as they were uploaded. */
  async predictions(organiser: User, slug: string): Promise<StreamableFile> {
    const { manager } = this.db;
    const { id: benchmarkId } = await findBenchmark(manager, slug);
    await audit(manager, organiser, 'predictions-exported', { benchmark: slug });
    const submissions = await manager.findBy(Submission, { phase: { benchmarkId }, dryRun: false });
    const zip = new ZipFile();
    const output = zip.outputStream as Readable;
    for (const { id, files, receivedAt } of submissions) {
      const paths = files.map(({ name }) => safePath(name));
      files.forEach(({ blob }, at) => {
        const path =
          new Set(paths).size < paths.length ? `upload-${at + 1}/${paths[at]}` : paths[at];
        zip.addReadStreamLazy(`${id}/${path}`, { mtime: receivedAt, compress: false }, (give) => {
          const content = Readable.from(this.blobs.stream(blob));
          // If the caller hangs up, the blob's file must still be closed.
          const abandon = (): void => void content.destroy();
          output.once('close', abandon);
          give(
            null,
            content
              .once('error', (error) => output.destroy(error))
              .once('close', () => output.off('close', abandon)),
          );
        });
      });
    }
    zip.end();
    return attachment(output, `${slug}-predictions.zip`, 'application/zip');
  }
}

/** A name that a user chose, as a path that stays inside its folder on any system. */
const safePath = (name: string): string =>
  name
    .slice(-200)
    .split(/[\\/]+/)
    .map((part) => part.replace(/[:*?"<>|]|^\.+$|^$/g, '_'))
    .join('/');
