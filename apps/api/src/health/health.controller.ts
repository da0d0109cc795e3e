import { JobQueue } from '@holdout/backend';
import { Controller, Get } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { z } from 'zod';
import { ApiError } from '../http/api-error.js';
import { Route } from '../http/route.js';

const healthSchema = z.object({ status: z.literal('ok') }).meta({ id: 'Health' });
type Health = z.infer<typeof healthSchema>;

@Controller()
export class HealthController {
  constructor(
    private readonly db: DataSource,
    private readonly queue: JobQueue,
  ) {}

  @Get('health')
  @Route({ summary: 'Whether the process is alive', access: 'public', returns: healthSchema })
  getHealth(): Health {
    return { status: 'ok' };
  }

  @Get('ready')
  @Route({ summary: 'Whether database and queue answer', access: 'public', returns: healthSchema })
  async getReadiness(): Promise<Health> {
    const checks = await Promise.allSettled([this.db.query('SELECT 1'), this.queue.ping()]);
    const down = ['database', 'queue'].filter((_, index) => checks[index].status === 'rejected');
    if (down.length > 0)
      throw new ApiError(503, 'not-ready', `No answer from: ${down.join(', ')}.`);
    return { status: 'ok' };
  }
}
