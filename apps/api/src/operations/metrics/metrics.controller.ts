import { Controller, Get, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { prometheusContentType } from 'prom-client';
import { Route } from '../../platform/access/route.js';
import { MetricsService } from './metrics.service.js';

@Controller('metrics')
export class MetricsController {
  constructor(private readonly metrics: MetricsService) {}

  @Get()
  @Route({
    summary: 'Figures for Prometheus, with the token of an admin or HOLDOUT_METRICS_TOKEN',
    access: 'monitor',
    returns: ['text/plain'],
  })
  getMetrics(@Res({ passthrough: true }) reply: FastifyReply): Promise<string> {
    reply.type(prometheusContentType).header('cache-control', 'no-store');
    return this.metrics.scrape();
  }
}
