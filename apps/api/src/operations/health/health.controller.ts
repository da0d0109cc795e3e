import { Controller, Get, Query } from '@nestjs/common';
import { ApiError } from '../../platform/http/api-error.js';
import { Route } from '../../platform/access/route.js';
import {
  DEPENDENCIES,
  healthSchema,
  readinessQuery,
  readinessSchema,
  type Health,
  type Readiness,
  type ReadinessQuery,
} from './health.schemas.js';
import { HealthService } from './health.service.js';

@Controller()
export class HealthController {
  constructor(private readonly health: HealthService) {}

  @Get('health')
  @Route({ summary: 'Whether the process is alive', access: 'public', returns: healthSchema })
  getHealth(): Health {
    return { status: 'ok' };
  }

  @Get('ready')
  @Route({
    summary: 'Whether database, queue and blob store answer, and a worker is alive',
    access: 'public',
    returns: readinessSchema,
  })
  async getReadiness(
    @Query({ schema: readinessQuery }) { need }: ReadinessQuery,
  ): Promise<Readiness> {
    const checks = await this.health.check();
    const down = DEPENDENCIES.filter((name) => checks[name] === 'down');
    if (down.some((name) => need?.split(',').includes(name) ?? true)) {
      const detail = this.health.isFull
        ? 'The disk or the bucket is full, so no upload is taken.'
        : `No answer from: ${down.join(', ')}.`;
      throw new ApiError(503, 'not-ready', detail, { checks });
    }
    return { status: down.length === 0 && checks.worker === 'ok' ? 'ok' : 'degraded', checks };
  }
}
