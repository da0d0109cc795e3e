import { Import } from '@holdout/backend';
import type { DataSource } from 'typeorm';
import type { Processor } from '../jobs/job-runner.js';
import type { ScorerPool } from '../scorer/scorer-pool.js';
import { publish } from './publish.js';

export function importProcessor(db: DataSource, scorers: ScorerPool): Processor {
  return async (lease) => {
    const { definition, files } = await db.manager.findOneByOrFail(Import, { id: lease.job.id });
    const imported = await scorers.run('importBenchmark', { definition, files });
    return lease.finish(async (manager) => ({
      status: 'imported',
      warnings: imported.warnings,
      versions: await publish(manager, imported),
    }));
  };
}
